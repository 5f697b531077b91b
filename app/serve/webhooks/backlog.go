package webhooks

import (
	"context"
	"iter"

	"namesake/app/logs/notice"
	"namesake/store"
)

// logged is a notice with its entry.
type logged struct {
	notice.Notice
	entry store.LogEntry
}

func loggedOf(entry store.LogEntry) (logged, error) {
	n, err := notice.Of(&entry)
	return logged{Notice: n, entry: entry}, err
}

// isFor is the one place that decides which notices an address may be sent.
func (n *logged) isFor(h *registered) bool { return n.Bank == h.Bank }

// unread yields every bank's notices that are past a webhook's place in the log.
func (p *progress) unread(ctx context.Context, s *store.Store) iter.Seq2[logged, error] {
	return store.Converted(s.Entries(ctx, store.Notices, p.through), loggedOf)
}

func (p *progress) isInLine(n *logged, h *registered) bool {
	return n.isFor(h) && !p.ahead[n.entry.Cursor()]
}

func (p *progress) readSetAside(ctx context.Context, s *store.Store) (notices []logged, _ error) {
	for _, place := range p.setAside {
		entry, err := s.Entry(ctx, store.Notices, place.ID())
		if err != nil {
			return nil, err
		}
		if entry == nil { // A repair has removed it.
			continue
		}
		n, err := loggedOf(*entry)
		if err != nil {
			return nil, err
		}
		notices = append(notices, n)
	}
	return notices, nil
}

// waiting yields the notices that a webhook has yet to accept, oldest first.
func (h *registered) waiting(ctx context.Context, s *store.Store, p *progress) iter.Seq2[logged, error] {
	setAside, err := p.readSetAside(ctx, s)
	if err != nil {
		return store.Fail[logged](err)
	}
	return func(yield func(logged, error) bool) {
		for _, n := range setAside {
			if !yield(n, nil) {
				return
			}
		}
		for n, err := range p.unread(ctx, s) {
			if err == nil && !p.isInLine(&n, h) {
				continue
			}
			if !yield(n, err) {
				return
			}
		}
	}
}

// Undelivered returns the IDs of the notices that some webhook has yet to accept, which retention must keep.
func Undelivered(ctx context.Context, s *store.Store) (map[store.ID]bool, error) {
	hooks, err := readAll(ctx, s)
	if err != nil {
		return nil, err
	}
	undelivered := map[store.ID]bool{}
	for _, hook := range hooks {
		p, err := hook.readProgress(ctx, s)
		if err != nil {
			return nil, err
		}
		for n, err := range hook.waiting(ctx, s, p) {
			if err != nil {
				return nil, err
			}
			undelivered[n.entry.ID] = true
		}
	}
	return undelivered, nil
}
