package people

import (
	"cmp"
	"context"
	"errors"
	"strings"
	"time"

	"namesake/app/people/register"
	"namesake/app/serve/access"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// ErrBadCursor refuses a cursor that was mistyped. One that is too old fails with store.ErrBehind.
var ErrBadCursor = errors.New("that is not a cursor from the change feed")

// ChangePage is some of the change feed.
type ChangePage struct {
	Changes []Change `json:"changes"`
	// Next, if set, is the cursor for the next page. To resume later, keep a Change's cursor instead.
	Next string `json:"next,omitempty"`
}

// Change says that a record was written, or that whose it is may have changed, as after a decision.
// A change may be reported more than once, but is never missed.
type Change struct {
	record.Ref
	// Gone says that the record is now deleted or expired.
	Gone bool `json:"gone"`
	// Person is whose it is, or was. It is not set for a member bank.
	Person register.ID `json:"person_id,omitzero"`
	// Affects lists the other records of the same person.
	Affects []record.Ref `json:"affects"`
	// Recorded is when the store took the write.
	Recorded time.Time `json:"recorded"`
	// Cursor is where to resume once this change has been dealt with.
	Cursor string `json:"cursor"`
}

// Changes returns some thousands of the changes after a cursor, oldest first.
// The empty cursor means all that the feed holds, which is a week's.
func (p *People) Changes(ctx context.Context, since string) (ChangePage, error) {
	seesAll := access.From(ctx).SeesAll()
	page, changed, err := p.readPage(ctx, since, seesAll)
	switch {
	case err != nil || len(changed) == 0:
	case seesAll:
		// Asked after the page was read, the register reflects every change on it.
		err = p.Register().Use(ctx, func(e *register.Edition) error { return namePeople(ctx, e, page.Changes, changed) })
	default:
		err = p.relateWithin(ctx, access.From(ctx).Bank, page.Changes, changed)
	}
	if err != nil {
		return ChangePage{}, err
	}
	return page, nil
}

// readPage returns a page that says nothing yet of people, and the record of each of its changes.
func (p *People) readPage(
	ctx context.Context, since string, withRegroupings bool,
) (page ChangePage, changed []store.ChangedRecord, _ error) {
	resume, place, err := parseCursor(since)
	if err != nil {
		return page, nil, err
	}
	page.Changes = []Change{}
	for group, err := range p.Store.ChangedRecords(ctx, place) {
		if err != nil {
			return page, nil, err
		}
		if group.Regrouped && !withRegroupings {
			group.Things = nil
		}
		for _, one := range group.Things {
			page.Changes = append(page.Changes, Change{
				Ref: one.Ref, Gone: one.Record == nil, Recorded: group.Recorded.UTC(), Cursor: resume.String(),
			})
		}
		changed = append(changed, group.Things...)
		if resume == place {
			resume = group.Cursor
		}
		place = group.Place
		if len(group.Things) > 0 {
			page.Changes[len(page.Changes)-1].Cursor = resume.String()
		}
		if len(page.Changes) >= store.ChangeSize/2 {
			page.Next = resume.String() + "~" + place.String()
			break
		}
	}
	return page, changed, nil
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

func namePeople(ctx context.Context, e *register.Edition, changes []Change, changed []store.ChangedRecord) error {
	holders, err := e.PeopleOf(ctx, stored.Each(changes, func(c Change) record.Ref { return c.Ref }))
	if err != nil {
		return err
	}
	for i := range changes {
		c := &changes[i]
		if holders[i] != nil && !c.Gone {
			c.Person, c.Affects = holders[i].ID, without(holders[i].Records, c.Ref)
			continue
		}
		c.Affects = without(changed[i].Related, c.Ref)
		for _, ref := range append([]record.Ref{c.Ref}, c.Affects...) {
			id, err := e.IDOf(ctx, ref)
			if err != nil {
				return err
			}
			c.Person = cmp.Or(c.Person, id)
		}
	}
	return nil
}

func (p *People) relateWithin(
	ctx context.Context, source string, changes []Change, changed []store.ChangedRecord,
) error {
	options, err := p.resolveOptions(ctx)
	if err != nil {
		return err
	}
	options.Source = source
	records := stored.Each(changed, func(c store.ChangedRecord) *record.Record { return c.Record })
	found, err := p.relate(ctx, options, records)
	for i := range changes {
		changes[i].Affects = append(found.othersOf(changes[i].Ref), changed[i].RelatedInSource...)
	}
	return err
}
