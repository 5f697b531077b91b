package onfile

import (
	"context"
	"slices"
	"time"

	"namesake/app/logs/audit"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/news"
	"namesake/app/onfile/sources"
	"namesake/app/rights/barred"
	"namesake/matching/record"
	"namesake/store"
)

func (r *Records) bars(ctx context.Context) (*barred.List, error) {
	r.makeBarCache.Do(func() { r.barCache = barred.NewCache() })
	return r.barCache.Get(ctx, r.Store)
}

// Bar places a bar, or replaces the one with its ID. A record whose time has come is deleted, and any other is stored
// to expire when that comes. It is safe to repeat. The caller audits the cause.
func (r *Records) Bar(ctx context.Context, bar *barred.Bar) error {
	r.changing.Lock()
	defer r.changing.Unlock()
	saved, err := barred.Save(ctx, r.Store, bar)
	if err != nil {
		return err
	}
	live, others, err := r.recordsUnder(ctx, saved)
	if err != nil {
		return err
	}
	if !saved.IsOut(time.Now()) {
		return r.rewrite(ctx, live, "")
	}
	// One that has expired, or that a load has removed, still has earlier versions and may have alerts.
	if !slices.Contains(others, saved.Ref()) && !slices.ContainsFunc(live, hasRef(saved.Ref())) {
		live = append(live, new(under(saved.Ref().Source, &saved.Record)))
	}
	versions, err := r.versionsOf(ctx, saved.Refs())
	if err != nil {
		return err
	}
	versions = slices.DeleteFunc(versions, func(v loads.Version) bool { return !saved.Covers(&v.Record) })
	return r.erase(ctx, live, versions)
}

func hasRef(ref record.Ref) func(*record.Record) bool {
	return func(r *record.Record) bool { return r.Ref() == ref }
}

// Unbar lifts a bar, if there is one with the ID. A record that it had taken off file is put back,
// unless another bar keeps it off. It is safe to repeat.
func (r *Records) Unbar(ctx context.Context, id string) error {
	r.changing.Lock()
	defer r.changing.Unlock()
	bar, err := barred.Get(ctx, r.Store, id)
	if err != nil || bar == nil {
		return err
	}
	live, others, err := r.recordsUnder(ctx, bar)
	if err != nil {
		return err
	}
	source, err := sources.Exactly(ctx, r.Store, bar.Ref().Source)
	if err != nil {
		return err
	}
	// The bar goes last, so that a failure leaves what it takes to try again.
	isGone := len(live) == 0 && !slices.Contains(others, bar.Ref()) && sources.IsInUse(source)
	if bar.IsOut(time.Now()) && isGone {
		err = r.putBack(ctx, new(under(source.Name, &bar.Record)), id)
	} else {
		err = r.rewrite(ctx, live, id)
	}
	if err != nil {
		return err
	}
	_, err = r.Store.Commit(ctx, store.Write{Swaps: barred.Removal(id)})
	return err
}

func (r *Records) putBack(ctx context.Context, back *record.Record, lifted string) error {
	bars, err := r.bars(ctx)
	if err != nil {
		return err
	}
	keepsOut := func(other *barred.Bar) bool { return other.ID != lifted && other.IsOut(time.Now()) }
	if slices.ContainsFunc(bars.On(back), keepsOut) {
		return nil
	}
	event := audit.Event{Action: audit.Load, Detail: "Put " + back.Ref().String() + " back on file"}
	items := news.OfUndo([]*loads.Write{{Ref: back.Ref(), After: store.Held{Record: back}}})
	return audit.Around(ctx, r.Store, event, func() error {
		return news.Around(ctx, r.Store, "", items, func() error { return r.rewrite(ctx, []*record.Record{back}, lifted) })
	})
}

// Barred returns the records on file that a bar covers.
func (r *Records) Barred(ctx context.Context, id string) ([]*record.Record, error) {
	bar, err := barred.Get(ctx, r.Store, id)
	if err != nil || bar == nil {
		return nil, err
	}
	live, _, err := r.recordsUnder(ctx, bar)
	return live, err
}

// recordsUnder returns the records on file that a bar covers, and those of its names that are other people's now.
func (r *Records) recordsUnder(
	ctx context.Context, bar *barred.Bar,
) (live []*record.Record, others []record.Ref, _ error) {
	records, err := r.Store.Get(ctx, bar.Refs())
	for _, one := range records {
		switch {
		case one == nil:
		case bar.Covers(one):
			live = append(live, one)
		default:
			others = append(others, one.Ref())
		}
	}
	return live, others, err
}

// rewrite stores some records as they are, to expire as their bars say. A bar that is being lifted has no say.
func (r *Records) rewrite(ctx context.Context, records []*record.Record, lifted string) error {
	sealed, err := r.seal(ctx, records, lifted)
	if err != nil {
		return err
	}
	_, err = r.Store.PutSealed(ctx, sealed, lifted != "")
	return err
}

// seal is Store.Seal, with each barred record set to expire when its time comes.
func (r *Records) seal(ctx context.Context, records []*record.Record, lifted string) (*store.SealedRecords, error) {
	sealed, err := r.Store.Seal(ctx, records)
	if err != nil || len(records) == 0 {
		return sealed, err
	}
	bars, err := r.bars(ctx)
	if err != nil || bars == nil {
		return sealed, err
	}
	for i, one := range records {
		for _, bar := range bars.On(one) {
			if bar.ID == lifted || bar.Why == barred.Corrected {
				continue
			}
			if err := barred.NoteRecordID(ctx, r.Store, bar, one.ID); err != nil {
				return nil, err
			}
			sealed.ExpireBy(i, bar.From)
		}
	}
	return sealed, nil
}

// followSources makes bars and disputes hold under the name that their source is given.
func (r *Records) followSources(ctx context.Context, move barred.Move) error {
	if err := barred.Follow(ctx, r.Store, move); err != nil || r.FollowSources == nil {
		return err
	}
	return r.FollowSources(ctx, r.Store, move)
}

// followSourcesBack is followSources for the undoing of a load, which may have moved none.
func (u *undo) followSourcesBack(ctx context.Context) error {
	move := barred.Move{Load: u.id, Merge: loads.Kind(u.kept.Kind) == loads.Merge, Undone: true}
	for i := range u.kept.Sources {
		source, err := sources.Exactly(ctx, u.Store, u.kept.Sources[i].Before.Name)
		if err != nil {
			return err
		}
		if source.MovedTo != "" && source.LastLoad == u.id {
			move.From, move.Into = append(move.From, source.Name), source.MovedTo
		}
	}
	if len(move.From) == 0 {
		return nil
	}
	return u.followSources(ctx, move)
}
