package insights

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"namesake/app/logs/inquiry"
	"namesake/store"
	"namesake/store/parallel"
	"namesake/store/stored"
)

// space holds every summary that is kept in the store.
const space = "insights/"

// A long backlog is saved in steps, so that an interrupted run is not lost.
const inquiriesPerSave = 250_000

// filedBy says which periods share a page: the hours of a day, the days of a month and the months of a year.
var filedBy = map[Dimension]Dimension{Hour: Day, Day: Month, Month: year}

var levels = []Dimension{Hour, Day, Month}

// page is one value of the store. It names the last entry that it has counted, and is replaced only as it
// was read, so neither a crash nor another desk's run can make it count an inquiry twice.
type page struct {
	version store.Version
	through store.Cursor
	cells   map[cell]*Tally
	changed bool
}

// cell is one branch in one period.
type cell struct {
	Start        wall
	Bank, Branch string
}

type pageKey struct {
	level Dimension
	start wall
	// Practice checks have pages of their own.
	practice bool
}

// rollups are the tallies of one time zone, as far as one request has read them.
type rollups struct {
	log, kept *store.Store
	zone      Zone
	prefix    string
	pages     map[pageKey]*page
	// head is saved after the pages, so every page has counted all of its entries up to there.
	head        store.Cursor
	headVersion store.Version
	// edition is in the head and in the pages' names. A run that outlasts a rebuild then writes pages that nobody reads.
	edition store.ID
}

const headName = "head"

func (a *Analyst) rollups(ctx context.Context, zone Zone) (*rollups, error) {
	r := &rollups{
		log: a.log, kept: a.kept, zone: zone, pages: map[pageKey]*page{},
		prefix: fmt.Sprintf("%srollup/%x/", space, zone.fingerprint()),
	}
	return r, r.readHead(ctx)
}

func (r *rollups) readHead(ctx context.Context) error {
	head, version, err := store.Read[stored.RollupHead](ctx, r.kept, r.prefix+headName)
	r.headVersion = version
	copy(r.head[:], head.Cursor)
	copy(r.edition[:], head.Edition)
	return err
}

func (r *rollups) saveHead(ctx context.Context) (err error) {
	body := stored.Encode(stored.RollupHead{Cursor: r.head[:], Edition: r.edition[:]})
	r.headVersion, err = r.kept.Swap(ctx, r.prefix+headName, r.headVersion, body)
	return err
}

// begin starts an edition, unless there is one.
func (r *rollups) begin(ctx context.Context) error {
	if r.headVersion != store.Absent {
		return nil
	}
	r.edition = store.NewID()
	err := r.saveHead(ctx)
	if !errors.Is(err, store.ErrConflict) {
		return err
	}
	return r.readHead(ctx)
}

func (r *rollups) pageName(key pageKey) string {
	name := r.prefix + r.edition.String() + "/" + string(key.level) + "/" + key.start.key(Day)
	if key.practice {
		name += "/practice"
	}
	return name
}

// pagesOf returns the pages that hold the periods from one start up to another.
func (r *rollups) pagesOf(ctx context.Context, level Dimension, from, to wall, withPractice bool) ([]*page, error) {
	sorts := []bool{false}
	if withPractice {
		sorts = append(sorts, true)
	}
	var pages []*page
	for _, practice := range sorts {
		for at := from; at < to; at = at.next(level) {
			p, err := r.page(ctx, level, at, practice)
			if err != nil {
				return nil, err
			}
			pages = append(pages, p)
		}
	}
	return slices.Compact(pages), nil
}

func (r *rollups) page(ctx context.Context, level Dimension, at wall, practice bool) (*page, error) {
	key := pageKey{level, at.start(filedBy[level]), practice}
	if p := r.pages[key]; p != nil {
		return p, nil
	}
	kept, version, err := store.Read[stored.RollupPage](ctx, r.kept, r.pageName(key))
	if err != nil {
		return nil, err
	}
	p := readPage(&kept, version)
	r.pages[key] = p
	return p, nil
}

// catchUp counts what was recorded since the last run. Entries that have not settled are counted and not saved.
func (r *rollups) catchUp(ctx context.Context) error {
	if err := r.begin(ctx); err != nil {
		return err
	}
	unsaved, saving := 0, true
	save := func() error {
		if !saving || unsaved == 0 {
			return nil
		}
		unsaved = 0
		// Pages that another desk got to first, or that outgrew a value, are right all the same.
		err := r.save(ctx)
		if !errors.Is(err, store.ErrConflict) && !errors.Is(err, store.ErrTooLarge) {
			return err
		}
		saving = false
		return nil
	}
	err := scan(ctx, r.log, r.head, func(entry *store.LogEntry, in *inquiry.Summary) error {
		if !entry.Settled || unsaved == inquiriesPerSave {
			if err := save(); err != nil {
				return err
			}
			saving = saving && entry.Settled
		}
		unsaved++
		// What waits in a replica's outbox comes last whatever its time, and no page has counted it.
		waiting := entry.Cursor().Compare(r.head) <= 0
		if !waiting {
			r.head = entry.Cursor()
		}
		return r.count(ctx, in, waiting)
	})
	if err != nil {
		return err
	}
	return save()
}

// count adds the inquiry at the head to the periods in which it happened, and takes out the mistakes that it corrects.
func (r *rollups) count(ctx context.Context, in *inquiry.Summary, waiting bool) error {
	counted, err := r.tally(ctx, make([]*page, 0, 3), in, 1, waiting)
	for i := 0; i < len(in.Replaced) && err == nil; i++ {
		counted, err = r.tally(ctx, counted, &in.Replaced[i], -1, waiting)
	}
	if err != nil || waiting {
		return err
	}
	for _, p := range counted {
		p.through, p.changed = r.head, true
	}
	return nil
}

// tally changes the pages that have not counted the entry at the head, and appends them to some others.
func (r *rollups) tally(
	ctx context.Context, counted []*page, in *inquiry.Summary, times int, waiting bool,
) ([]*page, error) {
	at := r.zone.wall(in.At.Unix())
	for _, level := range levels {
		p, err := r.page(ctx, level, at, in.Kind == inquiry.Practice)
		if err != nil {
			return nil, err
		}
		if p.through.Compare(r.head) >= 0 && !waiting {
			continue
		}
		c := cell{at.start(level), in.Bank, in.Branch}
		tally := p.cells[c]
		if tally == nil {
			tally = new(Tally)
			p.cells[c] = tally
		}
		tally.count(in, times)
		if tally.Checks <= 0 {
			delete(p.cells, c)
		}
		counted = append(counted, p)
	}
	return counted, nil
}

func (r *rollups) save(ctx context.Context) error {
	var changed []pageKey
	for key, p := range r.pages {
		if p.changed {
			changed = append(changed, key)
		}
	}
	err := parallel.Each(ctx, len(changed), func(ctx context.Context, i int) (err error) {
		p := r.pages[changed[i]]
		p.version, err = r.kept.Swap(ctx, r.pageName(changed[i]), p.version, p.encode())
		return err
	})
	if err != nil {
		return err
	}
	clear(r.pages)
	return r.saveHead(ctx)
}
