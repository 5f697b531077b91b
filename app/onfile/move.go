package onfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"namesake/app/logs/audit"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/app/rights/barred"
	"namesake/matching/record"
	"namesake/matching/update"
	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

// MoveRequest asks for the records of some sources to become another's.
type MoveRequest struct {
	// From is oldest first. Where several have an ID, Into's own record stands, and then that of the last.
	From []string `json:"from"`
	Into string   `json:"into"`
	// Merge must be set unless one source is given a name that no other has.
	Merge bool `json:"merge,omitempty"`
}

// move is one renaming or merging of sources.
type move struct {
	*Records
	id string
	// from is newest first.
	from []*stored.Source
	into *stored.Source
	// to leads from each record to the one that takes its place.
	to map[record.Ref]record.Ref
}

// Move renames or merges sources, as a load that can be undone. If it is cut short, asking again finishes it.
func (r *Records) Move(ctx context.Context, request MoveRequest) (none loads.Load, _ error) {
	m := &move{Records: r, to: map[record.Ref]record.Ref{}}
	if err := m.findSources(ctx, request); err != nil {
		return none, err
	}
	kind, what := loads.Rename, "Renamed "+m.from[0].Name+" to "+m.into.Name
	if request.Merge {
		kind, what = loads.Merge, "Merged "+words.List(request.From)+" into "+m.into.Name
		if err := m.checkOneBank(ctx); err != nil {
			return none, err
		}
	}
	return r.asLoad(ctx, kind, what, append(slices.Clone(m.from), m.into), func(id string) error {
		m.id = id
		return m.run(ctx)
	})
}

// asLoad does some work on some sources as a line of the history.
func (r *Records) asLoad(
	ctx context.Context, kind loads.Kind, what string, touched []*stored.Source, work func(id string) error,
) (load loads.Load, _ error) {
	err := audit.Around(ctx, r.Store, audit.Event{Action: audit.Load, Detail: what}, func() error {
		id, err := loads.Begin(ctx, r.Store, kind, []string{what}, false)
		if err != nil {
			return err
		}
		_, err = r.saveAndWrite(ctx, id, nil, func(kept *stored.Load) {
			for _, source := range touched {
				loads.Count(kept, source, loads.Counts{})
			}
		})
		if err != nil {
			return err
		}
		if err := work(id); err != nil {
			return err
		}
		kept, err := loads.Change(ctx, r.Store, id, func(kept *stored.Load) error { return markFinished(ctx, kept) })
		if err == nil {
			load = loads.Describe(id, kept)
		}
		return err
	})
	return load, err
}

func (r *Records) idsOf(ctx context.Context, of []*stored.Source) (map[string][]string, error) {
	ids := map[string][]string{}
	err := r.eachIDs(ctx, stored.Each(of, nameOf), func(some SourceIDs) error {
		ids[some.Source] = append(ids[some.Source], some.IDs...)
		return nil
	})
	return ids, err
}

func nameOf(source *stored.Source) string { return source.Name }

func (m *move) findSources(ctx context.Context, request MoveRequest) (err error) {
	const longestName = 200
	into := strings.TrimSpace(request.Into)
	if len(request.From) == 0 || len(request.From) > 1 && !request.Merge || into == "" || len(into) > longestName {
		return fmt.Errorf("name a source, and a new name of at most %d characters for it", longestName)
	}
	catalog := sources.NewCatalog(m.Store)
	m.into, err = catalog.Find(ctx, into)
	if err != nil {
		return err
	}
	for _, name := range slices.Backward(request.From) {
		source, err := catalog.Named(ctx, name)
		isRepeated := func(other *stored.Source) bool { return other.Name == source.Name }
		switch {
		case err != nil:
			return err
		// One that leads to the new name already may have been cut short.
		case source.Removed || source.MovedTo != "" && source.MovedTo != m.into.Name:
			return sources.Unknown(name)
		case source.Name == into:
			return fmt.Errorf("%s can't be moved into itself; its own records stand in any case", into)
		case !slices.ContainsFunc(m.from, isRepeated):
			m.from = append(m.from, source)
		}
	}
	// The new name may be a former one, or differ only in case.
	if slices.Contains(stored.Each(m.from, nameOf), m.into.Name) || m.into.Removed && m.into.Name != into {
		m.into, err = sources.Exactly(ctx, m.Store, into)
	}
	if err == nil && !request.Merge && sources.IsInUse(m.into) && m.from[0].MovedTo == "" {
		return fmt.Errorf("there is a source named %s already; if the two are one bank, merge them", m.into.Name)
	}
	return err
}

var errTwoBanks = errors.New("the sources seem to be different banks")

// checkOneBank stops a merge that would drop many records for those of other people who have the same IDs.
func (m *move) checkOneBank(ctx context.Context) error {
	all, err := m.idsOf(ctx, m.from)
	if err != nil {
		return err
	}
	var replaced Replaced
	// standing names the source whose record will stand, unless the new source has one of its own.
	standing := map[string]string{}
	for _, source := range m.from {
		for ids := range slices.Chunk(all[source.Name], idsPerStep) {
			var refs []record.Ref
			for _, id := range ids {
				if standing[id] == "" {
					standing[id] = source.Name
				}
				refs = append(refs, record.Ref{Source: source.Name, ID: id}, record.Ref{Source: m.into.Name, ID: id},
					record.Ref{Source: standing[id], ID: id})
			}
			held, err := m.Store.Look(ctx, refs)
			if err != nil {
				return err
			}
			for three := range slices.Chunk(held, 3) {
				replaced.Add(compareDropped(three[0].Record, cmp.Or(three[1].Record, three[2].Record)))
			}
		}
	}
	if replaced.areMany() {
		return fmt.Errorf("%w: %s of the %s that they share belong to different people, so nothing was merged",
			errTwoBanks, words.Number(replaced.Strangers), words.Count(replaced.Compared, "record ID"))
	}
	return nil
}

func compareDropped(own, standing *record.Record) Replaced {
	if own == nil || standing == nil || own.Source == standing.Source {
		return Replaced{}
	}
	if update.Judge(&standing.Identity, &own.Identity) >= update.Doubtful {
		return Replaced{Compared: 1, Strangers: 1}
	}
	return Replaced{Compared: 1}
}

// run adds every new record before it removes any old one, so that no check misses a customer meanwhile.
func (m *move) run(ctx context.Context) error {
	if err := m.redirect(ctx); err != nil {
		return err
	}
	moving := barred.Move{Load: m.id, From: stored.Each(m.from, nameOf), Into: m.into.Name}
	if err := m.followSources(ctx, moving); err != nil {
		return err
	}
	// Listed any sooner, they would miss what a load added under an old name meanwhile.
	ids, err := m.idsOf(ctx, m.from)
	if err != nil {
		return err
	}
	if err := m.moveDeletions(ctx); err != nil {
		return err
	}
	for _, source := range m.from {
		if err := m.inSteps(ctx, source.Name, ids[source.Name], m.copyRecords); err != nil {
			return err
		}
	}
	if err := m.Follow(ctx, m.Store, lookUpIn(m.to)); err != nil {
		return err
	}
	for _, source := range m.from {
		if err := m.removeAll(ctx, m.id, source, ids[source.Name], m.to); err != nil {
			return err
		}
	}
	// Someone may have ruled on an old record meanwhile.
	return m.Follow(ctx, m.Store, lookUpIn(m.to))
}

// redirect has later files under the old names go to the new one, which takes their profile if it is new.
func (m *move) redirect(ctx context.Context) error {
	err := sources.Change(ctx, m.Store, m.into.Name, func(into *stored.Source) {
		if !sources.IsInUse(into) {
			*into = *m.from[0]
			into.Name, into.MovedTo, into.FirstLoad = m.into.Name, "", cmp.Or(m.into.FirstLoad, m.id)
		}
		into.LastLoad = m.id
	})
	for _, source := range m.from {
		if err != nil {
			break
		}
		err = sources.Change(ctx, m.Store, source.Name, func(from *stored.Source) {
			from.MovedTo, from.LastLoad = m.into.Name, m.id
		})
	}
	return err
}

// moveDeletions keeps the next file from bringing back, under the new name, what was deleted under an old one.
func (m *move) moveDeletions(ctx context.Context) error {
	names := stored.Each(m.from, nameOf)
	var refs []record.Ref
	for ref, err := range m.Store.Deleted(ctx) {
		if err != nil {
			return err
		}
		if slices.Contains(names, ref.Source) {
			refs = append(refs, record.Ref{Source: m.into.Name, ID: ref.ID})
		}
	}
	m.changing.Lock()
	defer m.changing.Unlock()
	held, err := m.Store.Look(ctx, refs)
	if err != nil {
		return err
	}
	var deletions []store.Deletion
	for i, ref := range refs {
		if held[i] == (store.Held{}) {
			deletions = append(deletions, store.Deletion{Ref: ref})
		}
	}
	return m.Store.Delete(ctx, deletions)
}

// inSteps hands over those of some records that are still on file, while nothing else can change them.
func (r *Records) inSteps(
	ctx context.Context, source string, ids []string, take func(context.Context, []*record.Record) error,
) error {
	step := func(ids []string) error {
		end, err := r.Pace.beginBatch(ctx)
		if err != nil {
			return err
		}
		defer end()
		r.changing.Lock()
		defer r.changing.Unlock()
		refs := stored.Each(ids, func(id string) record.Ref { return record.Ref{Source: source, ID: id} })
		records, err := r.Store.Get(ctx, refs)
		if err != nil {
			return err
		}
		return take(ctx, slices.DeleteFunc(records, func(one *record.Record) bool { return one == nil }))
	}
	for some := range slices.Chunk(ids, idsPerStep) {
		if err := step(some); err != nil {
			return err
		}
	}
	return nil
}

func (m *move) copyRecords(ctx context.Context, records []*record.Record) error {
	copies := stored.Each(records, func(r *record.Record) *record.Record { return new(under(m.into.Name, r)) })
	held, err := m.Store.Look(ctx, stored.Each(copies, (*record.Record).Ref))
	if err != nil {
		return err
	}
	var writes []*loads.Write
	for i, one := range copies {
		m.to[records[i].Ref().Clone()] = one.Ref().Clone()
		if held[i] == (store.Held{}) {
			writes = append(writes, &loads.Write{Ref: one.Ref(), After: store.Held{Record: one}})
		}
	}
	counts := loads.Counts{Added: len(writes), Unchanged: len(copies) - len(writes)}
	_, err = m.saveAndWrite(ctx, m.id, writes, func(kept *stored.Load) { loads.Count(kept, m.into, counts) })
	return err
}
