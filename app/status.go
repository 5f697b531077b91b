package app

import (
	"context"
	"errors"
	"fmt"
	"time"

	"namesake/app/logs/retention"
	"namesake/app/onfile/watchlists/origins"
	"namesake/app/serve/access"
	"namesake/app/serve/webhooks"
	"namesake/matching/answer"
)

// StoreKind says where a store is.
type StoreKind string

// The kinds of store.
const (
	LocalStore   StoreKind = "local"
	ClusterStore StoreKind = "cluster"
	ReplicaStore StoreKind = "replica"
	ServiceStore StoreKind = "service"
	MemoryStore  StoreKind = "memory"
)

// Status describes an open store.
type Status struct {
	// Location is a folder or an address, without credentials.
	Location string    `json:"location"`
	Kind     StoreKind `json:"kind"`
	Records  int       `json:"records"`
	// Estimated says that Records is from a sample, as it is on a large cluster.
	Estimated bool `json:"estimated,omitempty"`
	// Unfilled says that the load which made the store has not finished, and nor has any since.
	Unfilled bool `json:"unfilled,omitempty"`
	// LostOn is the day on which a repair removed damaged records, until AcceptLoss.
	LostOn string `json:"lost_on,omitempty"`
	// Replica is set for a replica, and for a cluster that has one on this desk.
	Replica *Replica `json:"replica,omitempty"`
	// Watchlists are those that applicants are screened against.
	Watchlists []answer.Watchlist `json:"watchlists,omitempty"`
	// WatchlistsDamaged says that they cannot be read, so that every check fails until they are loaded again.
	WatchlistsDamaged bool `json:"watchlists_damaged,omitempty"`
	// StaleWatchlists counts those that every answer says may be out of date.
	StaleWatchlists int `json:"stale_watchlists,omitempty"`
	// Refresh says where watchlists come from, and how their downloads have gone. Only operators are told.
	Refresh origins.Status `json:"watchlist_refresh,omitzero"`
	// Retention says what the store keeps. Only those who may see everything are told.
	Retention *retention.Status `json:"retention,omitempty"`
	// Troubles say which background jobs last failed, and why. Only those who may see everything are told.
	Troubles []string `json:"troubles,omitempty"`
	// Webhooks is set if the store has any.
	Webhooks *webhooks.Status `json:"webhooks,omitempty"`
	// Demo says that the store holds invented people.
	Demo      bool  `json:"demo"`
	DiskBytes int64 `json:"disk_bytes,omitempty"`
	// KeyFile is where the secret is: a path, or "keyring:" and the name of an entry in the system keyring.
	KeyFile   string `json:"key_file,omitempty"`
	KeyScheme string `json:"key_scheme"`
	// NewSecret says that KeyFile was made when the store was opened, so the user should be told to back it up.
	NewSecret bool `json:"new_secret,omitempty"`
	// Grant is what the user's token allows, on a service. Whoever holds the secret needs none.
	Grant *access.Grant `json:"grant,omitempty"`
}

// OwnSource returns the only source that the user may write, or nothing if they may write any.
func (s *Status) OwnSource() string {
	if s.Grant == nil || s.Grant.SeesAll() {
		return ""
	}
	return s.Grant.Bank
}

// Replica says how a local copy of a cluster stands.
type Replica struct {
	Folder  string `json:"folder"`
	Cluster string `json:"cluster"`
	// Synced is when it last had all that the cluster had. It is zero until the first copy ends.
	Synced time.Time `json:"synced,omitzero"`
	// Copied is below 1 while the whole cluster is being copied.
	Copied float64 `json:"copied"`
	// Unsent counts the checks and audit events that are waiting to reach the cluster.
	Unsent int `json:"unsent"`
	// Following says that this desk keeps it up to date, and Trouble why it cannot just now.
	Following bool   `json:"following"`
	Trouble   string `json:"trouble,omitempty"`
}

// Age says in words how long ago the replica synced, such as "just now" or "3 hours ago".
func (r *Replica) Age() string {
	since := time.Since(r.Synced)
	for _, unit := range []struct {
		name   string
		length time.Duration
	}{{"days", 24 * time.Hour}, {"hours", time.Hour}, {"minutes", time.Minute}, {"seconds", time.Second}} {
		if since >= 2*unit.length {
			return fmt.Sprintf("%d %s ago", since/unit.length, unit.name)
		}
	}
	return "just now"
}

// String describes the replica in a line, and no replica in none.
func (r *Replica) String() string {
	if r == nil {
		return ""
	}
	line := fmt.Sprintf("of %s, synced %s", r.Cluster, r.Age())
	if r.Synced.IsZero() {
		line = fmt.Sprintf("of %s, %.0f%% copied", r.Cluster, 100*r.Copied)
	}
	if r.Unsent > 0 {
		line += fmt.Sprintf(", with %d to send", r.Unsent)
	}
	if r.Trouble != "" {
		line += "; " + r.Trouble
	}
	return line
}

func (o *Opened) status(ctx context.Context) (Status, error) {
	manifest := o.store.Manifest()
	status := Status{Location: o.location, Kind: o.answering(), Demo: manifest.Demo, KeyScheme: manifest.KeyScheme}
	place, isNew := o.store.KeyFile()
	status.KeyFile, status.NewSecret = string(place), isNew
	steps := []func(context.Context, *Status) error{
		o.countRecords, o.describeGaps, o.describeReplica, o.describeRetention, o.describeWatchlists, o.measureDisk,
		o.describeOrigins, o.describeJobs, o.describeWebhooks,
	}
	for _, describe := range steps {
		if err := describe(ctx, &status); err != nil {
			return status, err
		}
	}
	return status, nil
}

// countRecords estimates a cluster that is large or has a silent node, where counting would be slow.
func (o *Opened) countRecords(ctx context.Context, status *Status) (err error) {
	const mostCounted = 150_000
	if o.replica != nil && (status.Kind == ReplicaStore || o.replica.Ready() == nil) {
		status.Records, err = o.replica.Count(ctx)
		return err
	}
	if o.kind == ClusterStore {
		search, err := o.store.Search(ctx)
		if err != nil {
			return err
		}
		status.Records = search.Size()
		status.Estimated = status.Records > mostCounted || o.hasSilentNode()
		if err := search.Close(); status.Estimated || err != nil {
			return err
		}
	}
	status.Records, err = o.store.Count(ctx)
	return err
}

func (o *Opened) describeGaps(ctx context.Context, status *Status) error {
	gaps, err := o.store.Gaps(ctx)
	status.Unfilled, status.LostOn = gaps.Unfilled, gaps.LostOn
	return err
}

func (o *Opened) describeReplica(ctx context.Context, status *Status) (err error) {
	if o.replica == nil {
		return nil
	}
	state := o.replica.State()
	status.Replica = &Replica{
		Folder: o.replica.Folder(), Cluster: state.Source, Synced: state.Synced, Copied: state.Copied(),
		Following: o.link != nil,
	}
	if o.link != nil {
		if trouble := o.link.Trouble(); trouble != nil {
			status.Replica.Trouble = trouble.Error()
		}
	}
	status.Replica.Unsent, err = o.replica.Unsent(ctx)
	return err
}

func (o *Opened) describeRetention(ctx context.Context, status *Status) error {
	keeper := retention.Keeper{Store: o.store}
	if status.Kind == ReplicaStore {
		keeper = retention.Keeper{Store: o.store.On(o.replica), Replica: true}
	}
	described, err := keeper.Status(ctx)
	status.Retention = &described
	return err
}

func (o *Opened) describeWatchlists(ctx context.Context, status *Status) error {
	lists, err := o.checker.Watchlists(ctx)
	if errors.Is(err, ErrDamaged) {
		status.WatchlistsDamaged = true
		return nil
	}
	for _, list := range lists {
		status.Watchlists = append(status.Watchlists, list.Describe())
	}
	return err
}

func (o *Opened) describeOrigins(ctx context.Context, status *Status) error {
	all, err := origins.Read(ctx, o.store)
	if errors.Is(err, ErrDamaged) {
		status.WatchlistsDamaged = true
		return nil
	}
	described := origins.Describe(&all, time.Now())
	for _, list := range described.Lists {
		if list.Stale {
			status.StaleWatchlists++
		}
	}
	if RefreshWatchlists.Allows(access.From(ctx).Role) {
		status.Refresh = described
	}
	return err
}

func (o *Opened) measureDisk(_ context.Context, status *Status) (err error) {
	if folder, isFolder := o.store.Backend().(folderBackend); isFolder {
		status.DiskBytes, err = folder.DiskBytes()
	}
	return err
}
