package onfile

import (
	"context"
	"fmt"
	"slices"
	"time"

	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/news"
	"namesake/app/onfile/sources"
	"namesake/app/serve/access"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

// UndoRequest names a load to take back.
type UndoRequest struct {
	Load string `json:"load_id"`
	// KeepLater goes on although later loads have changed some of its records, and leaves those as they are.
	KeepLater bool `json:"keep_later,omitempty"`
}

// Undone says what taking a load back came to.
type Undone struct {
	loads.Load
	// Restored counts the records that are now as they were before the load.
	Restored int `json:"restored"`
	// ChangedSince and DeletedSince count those that were left as they are.
	ChangedSince int `json:"changed_since,omitempty"`
	DeletedSince int `json:"deleted_since,omitempty"`
	// HeldBack counts those that a dispute or a block keeps from being as they were.
	HeldBack int `json:"held_back,omitempty"`
}

// Summary says in a sentence or two what was done.
func (u *Undone) Summary() string {
	summary := fmt.Sprintf("Undid load %s, which had changed %s.", u.ID, words.Count(u.Restored, "record"))
	if u.ChangedSince > 0 {
		summary += fmt.Sprintf(" Left %s that a later load changed.", words.Count(u.ChangedSince, "record"))
	}
	if u.DeletedSince > 0 {
		summary += fmt.Sprintf(" Left out %s that someone has deleted since.", words.Count(u.DeletedSince, "record"))
	}
	if u.HeldBack > 0 {
		summary += fmt.Sprintf(" Held back %s because of a dispute or a block.", words.Count(u.HeldBack, "record"))
	}
	return summary
}

// undo takes one load back, part by part, newest first.
type undo struct {
	*Records
	id   string
	kept *stored.Load
	Undone
	// cameFrom leads from moved records back to what they were, for each former source.
	cameFrom map[string]map[record.Ref]record.Ref
}

// Undo restores what stood before a load, whether or not that finished. If it is cut short, asking again finishes it.
func (r *Records) Undo(ctx context.Context, request UndoRequest) (Undone, error) {
	kept, _, err := loads.Read(ctx, r.Store, request.Load)
	if err != nil {
		return Undone{}, err
	}
	u := &undo{Records: r, id: request.Load, kept: kept, cameFrom: map[string]map[record.Ref]record.Ref{}}
	if err := u.checkAllowed(ctx); err != nil {
		return Undone{}, err
	}
	if loads.State(kept.State) != loads.Undoing && !request.KeepLater {
		if err := u.checkUnchanged(ctx); err != nil {
			return Undone{}, err
		}
	}
	load := loads.Describe(u.id, kept)
	event := audit.Event{Action: audit.Load, Detail: fmt.Sprintf("Undid load %s, of %s", u.id, load.What())}
	err = audit.Around(ctx, r.Store, event, func() error { return u.run(ctx) })
	u.Load = loads.Describe(u.id, u.kept)
	return u.Undone, err
}

func (u *undo) checkAllowed(ctx context.Context) error {
	load := loads.Describe(u.id, u.kept)
	switch {
	case load.State == loads.Undone:
		return fmt.Errorf("%w again: %s undid it on %s", ErrCannotUndo, load.UndoneBy, words.Day(load.UndoneAt))
	case load.UndoUntil.IsZero():
		return fmt.Errorf("%w, since it is more than %d days old", ErrCannotUndo, loads.UndoDays)
	case load.Kind != loads.OfRows && !access.From(ctx).SeesAll():
		return fmt.Errorf("%w except by an operator", ErrCannotUndo)
	}
	for i := range u.kept.Sources {
		before := &u.kept.Sources[i].Before
		source, err := sources.Exactly(ctx, u.Store, before.Name)
		if err != nil {
			return err
		}
		if err := u.checkSource(source, before); err != nil {
			return err
		}
	}
	return nil
}

// checkSource keeps an undo from leaving records under a source that is not in use, or one bank under two.
func (u *undo) checkSource(source, before *stored.Source) error {
	isFirstTry := loads.State(u.kept.State) != loads.Undoing
	switch {
	case source.LastLoad == u.id:
	case source.MovedTo != "" && source.MovedTo != before.MovedTo:
		return fmt.Errorf("%w, since the records of %s have moved to %s: undo that first",
			ErrCannotUndo, source.Name, source.MovedTo)
	case isFirstTry && source.Removed && !before.Removed:
		return fmt.Errorf("%w, since the source %s has been removed: undo that first", ErrCannotUndo, source.Name)
	case isFirstTry && loads.Kind(u.kept.Kind) != loads.OfRows && sources.IsInUse(source) && !sources.IsInUse(before):
		return fmt.Errorf("%w, so nothing was undone: %s has had files under that name. "+
			"Undo those loads first, newest first, or rename it again", ErrChangedSince, source.Name)
	}
	return nil
}

// standing is how a record stands now, beside what a load did to it.
type standing uint8

const (
	asBefore standing = iota
	asLeft
	deletedSince
	changedSince
)

func standingOf(write *stored.RecordWrite, now uint32) standing {
	switch {
	case now == write.Before:
		return asBefore
	case now == store.DeletedChecksum:
		return deletedSince
	case now == write.After, now == store.AbsentChecksum && loads.HasExpired(write.Expires.Read()):
		return asLeft
	}
	return changedSince
}

// readPart returns a part, and what the store now holds for each of its writes.
func (u *undo) readPart(ctx context.Context, number int) (stored.LoadPart, []store.Held, error) {
	part, err := loads.ReadPart(ctx, u.Store, u.id, number)
	if err != nil {
		return part, nil, err
	}
	refOf := func(write stored.RecordWrite) record.Ref { return record.Ref{Source: part.Source, ID: write.ID} }
	held, err := u.Store.Look(ctx, stored.Each(part.Writes, refOf))
	return part, held, err
}

// checkUnchanged fails with ErrChangedSince unless every record can be put back exactly.
func (u *undo) checkUnchanged(ctx context.Context) error {
	// rewritten holds what the records that the load wrote twice will be, once the later write is undone.
	rewritten, changed := map[record.Ref]uint32{}, 0
	for number := u.kept.Parts - 1; number >= 0; number-- {
		part, held, err := u.readPart(ctx, number)
		if err != nil {
			return err
		}
		for i := range part.Writes {
			write, ref := &part.Writes[i], record.Ref{Source: part.Source, ID: part.Writes[i].ID}
			now, isRewritten := rewritten[ref]
			if !isRewritten {
				now = store.Checksum(held[i])
			}
			if standingOf(write, now) == changedSince {
				changed++
			}
			if write.Again {
				rewritten[ref] = write.Before
			}
		}
	}
	if changed == 0 {
		return nil
	}
	return fmt.Errorf("%w (%s of them), so nothing was undone. Undo the later loads first, newest first, "+
		"or add --keep-later to undo the rest and leave those as they are", ErrChangedSince, words.Number(changed))
}

func (u *undo) run(ctx context.Context) error {
	if err := u.setState(ctx, loads.Undoing); err != nil {
		return err
	}
	if err := u.followSourcesBack(ctx); err != nil {
		return err
	}
	for number := u.kept.Parts - 1; number >= 0; number-- {
		if err := u.undoPart(ctx, number); err != nil {
			return err
		}
	}
	if err := u.followBack(ctx); err != nil {
		return err
	}
	for i := range u.kept.Sources {
		before := &u.kept.Sources[i].Before
		restore := func(source *stored.Source) { u.restoreSource(source, before) }
		if err := sources.Change(ctx, u.Store, before.Name, restore); err != nil {
			return err
		}
	}
	if err := loads.DropUndone(ctx, u.Store, u.id, u.kept.Parts); err != nil {
		return err
	}
	return u.setState(ctx, loads.Undone)
}

// setState waits for any batch that is being written, and no later one can join the load.
func (u *undo) setState(ctx context.Context, state loads.State) error {
	who, err := caller.From(ctx)
	if err != nil {
		return err
	}
	u.changing.Lock()
	defer u.changing.Unlock()
	kept, err := loads.Change(ctx, u.Store, u.id, func(kept *stored.Load) error {
		kept.State, kept.UndoneBy, kept.UndoneAt = string(state), who.User, stored.TimeOf(time.Now())
		return nil
	})
	if err == nil {
		u.kept = kept
	}
	return err
}

func (u *undo) undoPart(ctx context.Context, number int) error {
	end, err := u.Pace.beginBatch(ctx)
	if err != nil {
		return err
	}
	defer end()
	u.changing.Lock()
	defer u.changing.Unlock()
	part, held, err := u.readPart(ctx, number)
	if err != nil {
		return err
	}
	versions, err := loads.VersionsInPart(ctx, u.Store, u.id, number, &part)
	if err != nil {
		return err
	}
	if len(versions) == 0 {
		// A move adds its records first, so by now all that it removed are back.
		if err := u.followBack(ctx); err != nil {
			return err
		}
	}
	bars, err := u.bars(ctx)
	if err != nil {
		return err
	}
	var writes []*loads.Write
	for i := range part.Writes {
		write := &part.Writes[i]
		version, wasOnFile := versions[write.ID]
		u.noteMove(&version)
		back := &loads.Write{Before: held[i], After: store.Held{Deleted: write.Before == store.DeletedChecksum}}
		if wasOnFile {
			back.After.Record = &version.Record
		}
		switch standing := standingOf(write, store.Checksum(held[i])); {
		case standing == changedSince:
			u.ChangedSince++
		case standing == asBefore:
		case standing == deletedSince || write.Before > store.DeletedChecksum && !wasOnFile:
			u.DeletedSince++
		case bars.Against(back.After.Record) != nil:
			u.HeldBack++
		case wasOnFile || held[i].Record != nil:
			writes = append(writes, back)
			if !write.Again {
				u.Restored++
			}
		}
	}
	prepared, err := u.prepare(ctx, writes)
	if err != nil {
		return err
	}
	return news.Around(ctx, u.Store, "", news.OfUndo(writes), func() error {
		_, err := u.write(ctx, prepared)
		return err
	})
}

func (u *undo) noteMove(version *loads.Version) {
	if version.MovedTo == (record.Ref{}) {
		return
	}
	former := version.Record.Source
	if u.cameFrom[former] == nil {
		u.cameFrom[former] = map[record.Ref]record.Ref{}
	}
	u.cameFrom[former][version.MovedTo] = version.Record.Ref()
}

func (u *undo) followBack(ctx context.Context) error {
	for former, back := range u.cameFrom {
		if err := u.Follow(ctx, u.Store, lookUpIn(back)); err != nil {
			return err
		}
		delete(u.cameFrom, former)
	}
	return nil
}

func lookUpIn(refs map[record.Ref]record.Ref) func(record.Ref) (record.Ref, bool) {
	return func(ref record.Ref) (record.Ref, bool) {
		other, found := refs[ref]
		return other, found
	}
}

// restoreSource takes back what a source learned from the load, unless it has had another since.
func (u *undo) restoreSource(source, before *stored.Source) {
	if !slices.Contains([]string{u.id, before.LastLoad}, source.LastLoad) {
		return
	}
	restored := *before
	restored.FirstLoad, restored.StaleDays = source.FirstLoad, source.StaleDays
	restored.Removed = before.Removed || source.FirstLoad == u.id
	*source = restored
}
