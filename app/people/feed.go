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
	store    *store.Store
	checker  *check.Checker
	readings readingCache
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
func (f *Feed) Changes(ctx context.Context, since string) (page ChangePage, err error) {
	// Next has two parts where a page ends among changes that have not settled: where to resume, and where to read.
	var resume, place store.Cursor
	first, second, _ := strings.Cut(since, "~")
	if since != "" && errors.Join(resume.UnmarshalText([]byte(first)), place.UnmarshalText([]byte(cmp.Or(second, first)))) != nil {
		return page, ErrBadCursor
	}
	sees := everySource
	if !access.From(ctx).Role.SeesAll() {
		sees = ownSource
	}
	met, err := f.readings.take(ctx, f.store, since, sees)
	if err != nil {
		return page, err
	}
	defer func() { f.readings.leave(met, page.Next) }()
	page.Changes = []Change{}
	for group, err := range f.store.ChangedRecords(ctx, place) {
		var changes []Change
		if err == nil {
			changes, err = f.describeChanges(ctx, group, resume, met)
		}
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

func (f *Feed) describeChanges(
	ctx context.Context, group store.Changed[store.ChangedRecord], resume store.Cursor, read *reading,
) ([]Change, error) {
	records := make([]*record.Record, len(group.Things))
	grant := access.From(ctx)
	for i := range group.Things {
		if grant.Reaches(group.Things[i].Source) {
			records[i] = group.Things[i].Record
		}
	}
	related, err := f.related(ctx, records, read.at(group.Place), read.sees)
	if err != nil {
		return nil, err
	}
	changes, cursor := make([]Change, len(records)), resume.String()
	for i, changed := range group.Things {
		whenDeleted := changed.Related
		if read.sees == ownSource {
			whenDeleted = changed.RelatedInSource
		}
		affects := append(append([]record.Ref{}, related[i]...), whenDeleted...)
		changes[i] = Change{Ref: changed.Ref, Gone: changed.Record == nil, Affects: affects, Recorded: group.Recorded.UTC(), Cursor: cursor}
	}
	return changes, nil
}
