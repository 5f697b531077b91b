package rings

import (
	"context"
	"slices"
	"sync"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/keys"
	"namesake/matching/rules"
	"namesake/store"
	"namesake/store/parallel"
)

// Keeper works out the rings of one queue, and keeps a case for each. It is safe for concurrent use.
type Keeper struct {
	Store *store.Store
	Queue *queue.Queue
	// ReadOnly says that the store is a replica, which leaves the cases to its cluster.
	ReadOnly bool

	mu   sync.Mutex
	last *view
}

// view is the groups at one version of the queue.
type view struct {
	*queue.Snapshot
	groups    []*tieGroup
	byInquiry map[string]*tieGroup
	// outdated are the cases of rings that corrections have changed.
	outdated []*queue.Case
	// hasCases says that every ring's case has been seen to.
	hasCases bool
	// isMembers says that the view was kept to one bank.
	isMembers bool
}

// Query chooses rings. Its zero value asks for those that have applied in the last year and have not been cleared.
type Query struct {
	// AsOf leaves out the applications after that day. Zero means today.
	AsOf time.Time `json:"as_of,omitzero"`
	// All keeps the rings that are older, or have been cleared.
	All bool `json:"all,omitempty"`
}

// The end of time, for a ring with all of its applications.
var always = time.Date(9999, time.December, 31, 0, 0, 0, 0, time.UTC)

// List returns the rings that a query chooses, worst first. A member's are made of that bank's own applications and
// customers alone.
func (k *Keeper) List(ctx context.Context, query Query, limits *rules.Flags) ([]*Ring, error) {
	v, err := k.upToDate(ctx)
	if err != nil {
		return nil, err
	}
	v = v.keptTo(access.From(ctx).Member())
	until, yearAgo := always, time.Now().AddDate(-1, 0, 0)
	if day := query.AsOf; !day.IsZero() {
		until = time.Date(day.Year(), day.Month(), day.Day()+1, 0, 0, 0, -1, time.Local)
		yearAgo = until.AddDate(-1, 0, 0)
	}
	rings := make([]*Ring, len(v.groups))
	err = parallel.Each(ctx, len(rings), func(ctx context.Context, i int) (err error) {
		r, values := v.ringOf(v.groups[i], until)
		if r != nil && (query.All || r.Outcome != answer.Cleared && r.Latest().After(yearAgo)) {
			rings[i], err = k.complete(ctx, r, values, limits)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	rings = slices.DeleteFunc(rings, func(r *Ring) bool { return r == nil })
	slices.SortFunc(rings, worstFirst)
	return rings, nil
}

// Of returns the ring that a check is in, or nil.
func (k *Keeper) Of(ctx context.Context, inquiryID string, limits *rules.Flags) (*Ring, error) {
	v, err := k.upToDate(ctx)
	if err != nil || v.byInquiry[inquiryID] == nil {
		return nil, err
	}
	v = v.keptTo(access.From(ctx).Member())
	if v.byInquiry[inquiryID] == nil {
		return nil, nil
	}
	r, values := v.ringOf(v.byInquiry[inquiryID], always)
	return k.complete(ctx, r, values, limits)
}

// complete adds the customers, and returns nil if there are too few in all for a ring.
func (k *Keeper) complete(ctx context.Context, r *Ring, values []keys.Key, limits *rules.Flags) (*Ring, error) {
	if err := r.addCustomers(ctx, k.Store, access.From(ctx).Member(), values, limits); err != nil {
		return nil, err
	}
	if len(r.Applications) < 2 && len(r.Customers) < 2 {
		return nil, nil
	}
	if r.ID == "" {
		r.ID = k.caseID(r)
	}
	return r, nil
}

// OpenCases gives each new ring a case, and brings the others' up to date. A check only notes its ties, so this is done
// when the queue is next looked at.
func (k *Keeper) OpenCases(ctx context.Context) error {
	_, err := k.upToDate(ctx)
	return err
}

func (k *Keeper) upToDate(ctx context.Context) (*view, error) {
	k.mu.Lock()
	defer k.mu.Unlock()
	if err := k.refresh(ctx); err != nil {
		return nil, err
	}
	if k.ReadOnly || k.last.hasCases {
		return k.last, nil
	}
	if err := k.dissolveOutdated(ctx); err != nil {
		return nil, err
	}
	done, err := k.writeCases(ctx, k.last)
	if err != nil {
		return nil, err
	}
	k.last.hasCases = done
	err = k.refresh(ctx)
	return k.last, err
}

func (k *Keeper) refresh(ctx context.Context) error {
	version := 0
	if k.last != nil {
		version = k.last.Version
	}
	snapshot, err := k.Queue.SnapshotSince(ctx, k.Store, version)
	if snapshot == nil {
		return err
	}
	k.last = viewOf(snapshot)
	return nil
}

func viewOf(snapshot *queue.Snapshot) *view {
	v := &view{Snapshot: snapshot, byInquiry: map[string]*tieGroup{}}
	v.groups, v.outdated = groupsOf(snapshot)
	for _, g := range v.groups {
		for _, tie := range g.ties {
			for _, m := range tie.Members {
				v.byInquiry[m.Inquiry] = g
			}
		}
	}
	return v
}
