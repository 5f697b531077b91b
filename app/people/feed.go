package people

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"namesake/app/check"
	"namesake/app/serve/access"
	"namesake/matching/record"
	"namesake/store"
)

// ErrBadCursor refuses a cursor that was mistyped. One that is too old fails with store.ErrBehind.
var ErrBadCursor = errors.New("that is not a cursor from the change feed")

// Feed tells other systems which records changed. It is safe for concurrent use.
type Feed struct {
	store   *store.Store
	checker *check.Checker
	readers readerCache
}

// NewFeed returns the feed of a checker's store.
func NewFeed(s *store.Store, checker *check.Checker) *Feed { return &Feed{store: s, checker: checker} }

// ChangePage is some of the change feed.
type ChangePage struct {
	Changes []Change `json:"changes"`
	// Next, if set, is the cursor for the next page. To resume later, keep a Change's cursor instead.
	Next string `json:"next,omitempty"`
}

// Change says that a record was written. A change may be reported more than once, but is never missed.
type Change struct {
	record.Ref
	// Gone says that the record is now deleted or expired.
	Gone bool `json:"gone"`
	// Affects lists the other records of the same person.
	Affects []record.Ref `json:"affects"`
	// Recorded is when the store took the write.
	Recorded time.Time `json:"recorded"`
	// Cursor is where to resume once this change has been dealt with.
	Cursor string `json:"cursor"`
}

// Changes returns some thousands of the changes after a cursor, oldest first.
// The empty cursor means all that the feed holds, which is a week's.
func (f *Feed) Changes(ctx context.Context, since string) (page ChangePage, _ error) {
	resume, place, err := parseCursor(since)
	if err != nil {
		return page, err
	}
	sees := everySource
	if !access.From(ctx).Role.SeesAll() {
		sees = ownSource
	}
	reader, err := f.readers.take(ctx, f.store, since, sees)
	if err != nil {
		return page, err
	}
	defer func() { f.readers.leave(reader, page.Next) }()
	page.Changes = []Change{}
	for group, err := range f.store.ChangedRecords(ctx, place) {
		if err != nil {
			return ChangePage{}, err
		}
		changes, err := f.describeChanges(ctx, group, resume, reader)
		if err != nil {
			return ChangePage{}, err
		}
		if resume == place {
			resume = group.Cursor
		}
		place = group.Place
		if len(changes) > 0 {
			changes[len(changes)-1].Cursor = resume.String()
		}
		page.Changes = append(page.Changes, changes...)
		if len(page.Changes) >= store.ChangeSize/2 {
			page.Next = resume.String() + "~" + place.String()
			break
		}
	}
	return page, nil
}

// parseCursor returns where to resume and where to read, which differ if a page ended among unsettled changes.
func parseCursor(text string) (resume, place store.Cursor, _ error) {
	if text == "" {
		return resume, place, nil
	}
	first, second, _ := strings.Cut(text, "~")
	if err := resume.UnmarshalText([]byte(first)); err != nil {
		return resume, place, ErrBadCursor
	}
	if err := place.UnmarshalText([]byte(cmp.Or(second, first))); err != nil {
		return resume, place, ErrBadCursor
	}
	return resume, place, nil
}

func (f *Feed) describeChanges(
	ctx context.Context, group store.Changed[store.ChangedRecord], resume store.Cursor, reader *feedReader,
) ([]Change, error) {
	records := make([]*record.Record, len(group.Things))
	grant := access.From(ctx)
	for i := range group.Things {
		if grant.Reaches(group.Things[i].Source) {
			records[i] = group.Things[i].Record
		}
	}
	related, err := f.related(ctx, records, reader.at(group.Place), reader.sees)
	if err != nil {
		return nil, err
	}
	changes, cursor := make([]Change, len(records)), resume.String()
	for i, changed := range group.Things {
		whenDeleted := changed.Related
		if reader.sees == ownSource {
			whenDeleted = changed.RelatedInSource
		}
		affects := append(append([]record.Ref{}, related[i]...), whenDeleted...)
		changes[i] = Change{
			Ref: changed.Ref, Gone: changed.Record == nil, Affects: affects, Recorded: group.Recorded.UTC(), Cursor: cursor,
		}
	}
	return changes, nil
}
