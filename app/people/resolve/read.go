package resolve

import (
	"context"

	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
)

// findBlocks gives a member the block of each of its keys.
func (w *walker) findBlocks(ctx context.Context, member *node) error {
	filedAs := &w.readingOf(member).Read
	if !filedAs.Born.Known() && member.written.BirthDate != "" { // It is filed even under a date that is to come.
		filedAs = new(normalise.Of(&member.written.Identity))
	}
	var hashed []Key
	member.plain, hashed = keysOf(w.store, filedAs)
	member.blocks = make([]*block, len(hashed))
	unknown, terms := make([]int, 0, len(hashed)), make([]store.Term, 0, len(hashed))
	for i, key := range hashed {
		member.blocks[i] = w.blocks[key]
		if member.blocks[i] == nil {
			unknown, terms = append(unknown, i), append(terms, key.term())
		}
	}
	if len(unknown) == 0 {
		return nil
	}
	postings, err := w.search.FindTerms(ctx, terms, mostComparedOfAny)
	if err != nil {
		return err
	}
	blocks := make([]block, len(unknown))
	for j, i := range unknown {
		b := &blocks[j]
		b.key = hashed[i]
		w.blocks[b.key], member.blocks[i] = b, b
		if !isLarge(b.key, &postings[j]) {
			b.hits = w.hitsOf(postings[j].Handles)
			continue
		}
		b.common, err = w.largeKey(ctx, w.search, member.plain[i], b.key)
		if err != nil {
			return err
		}
	}
	return nil
}

func (w *walker) hitsOf(handles []store.Handle) []*hit {
	hits := make([]*hit, len(handles))
	for i, handle := range handles {
		hits[i] = w.hits[handle]
		if hits[i] == nil {
			hits[i] = &hit{handle: handle}
			w.hits[handle] = hits[i]
		}
	}
	return hits
}

// readHits gives each of some hits its node.
func (w *walker) readHits(ctx context.Context, hits []*hit) error {
	var unread []*hit
	var handles []store.Handle
	for _, h := range hits {
		if !h.isRead {
			unread, handles = append(unread, h), append(handles, h.handle)
		}
	}
	if len(unread) == 0 {
		return nil
	}
	records, err := w.search.Records(ctx, handles)
	for i, written := range records {
		unread[i].isRead = true
		if w.sees(written) {
			unread[i].node = w.nodeOf(written)
		}
	}
	return err
}

// fetch returns the nodes of those of some records that are on file.
func (w *walker) fetch(ctx context.Context, refs []record.Ref) (nodes []*node, _ error) {
	var unread []record.Ref
	for _, ref := range refs {
		if n := w.nodes[NumberOf(w.store.RecordKey(ref))]; n != nil {
			nodes = append(nodes, n)
		} else {
			unread = append(unread, ref)
		}
	}
	if len(unread) == 0 {
		return nodes, nil
	}
	records, err := w.store.Get(ctx, unread)
	for _, written := range records {
		if w.sees(written) {
			nodes = append(nodes, w.nodeOf(written))
		}
	}
	return nodes, err
}
