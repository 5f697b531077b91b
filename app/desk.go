// Package app holds Namesake's use cases. The window and the command line reach them through Desk.
package app

import (
	"context"
	"time"

	"namesake/app/logs/retention"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// Desk is everything that a user can ask of a store. It takes and returns plain serialisable values,
// so that a client of a remote service can implement it too, and is safe for concurrent use.
// Each method has a line in api/operations.go, which says who may call it, and one in remote/desk.go.
type Desk interface {
	Checks
	Inquiries
	Cases
	Investigations
	Auditing
	Retention
	Records
	Feed
	Watchlists
	Rules
	Insights
	Exports
	Tokens
	Close() error
}

// Checks answers applicants.
type Checks interface {
	// Check answers each applicant, in order and on every core. An applicant with nothing to search by
	// gets an answer with an Error; a store that fails gives an error and no answers.
	// Every answer is in the inquiry log, durably, before it is returned. Who is asking is caller.From(ctx).
	Check(ctx context.Context, applicants []record.Applicant, options CheckOptions) ([]answer.Answer, error)
}

// CheckOptions say how applicants are checked.
type CheckOptions struct {
	// Rules is the name of a built-in rule set, or the TOML text of another. Empty means the store's own.
	Rules string `json:"rules,omitempty"`
	// Aliases are more nicknames, as pairs of a name and its alias.
	Aliases [][2]string `json:"aliases,omitempty"`
	// AsOf is the day against which account history is judged. Zero means today.
	AsOf time.Time `json:"as_of,omitzero"`
	// Practice says that these are not applications.
	Practice bool `json:"practice,omitempty"`
	// Keys are the caller's idempotency keys, one for each applicant. A check that comes again under its key gets
	// its first answer and is one inquiry; under another applicant it fails with logbook.ErrKeyReused.
	Keys []string `json:"keys,omitempty"`
}

// Records keeps the records on file.
type Records interface {
	// Put adds or replaces records, durably and on every core. Of two with one source and ID, the later stands.
	Put(ctx context.Context, records []record.Record) (PutResult, error)
	// Restore is Put, except that it also brings back records that were deleted.
	Restore(ctx context.Context, records []record.Record) (PutResult, error)
	// FinishLoad says that every batch of a load is stored. Until one is, a store that a load made has a caveat
	// on each answer, or fails each check with ErrUnfilled if it holds nothing.
	FinishLoad(ctx context.Context) error
	// Delete removes records, and returns those that were not on file.
	Delete(ctx context.Context, refs []record.Ref) (missing []record.Ref, err error)
	Status(ctx context.Context) (Status, error)
	// Verify checks that records and search keys agree, and with repair makes them.
	Verify(ctx context.Context, repair bool) (Verification, error)
	// AcceptLoss ends the caveat that every answer has once a repair has removed damaged records.
	AcceptLoss(ctx context.Context) error
	// Backup copies a local store, as it is at one moment, to a new folder that is itself a store.
	Backup(ctx context.Context, folder string) error
}

// PutResult says what became of a batch of records.
type PutResult struct {
	// Problems lists the values that could not be read, by their record's place in the batch.
	Problems map[int][]record.Problem `json:"problems,omitempty"`
	// HeldBack counts the records that were deleted before, and so stay deleted.
	HeldBack int `json:"held_back,omitempty"`
}

// Status describes an open store.
type Status struct {
	// Location is a folder or an address, without credentials.
	Location string `json:"location"`
	// Kind is local, cluster, replica or service.
	Kind    string `json:"kind"`
	Records int    `json:"records"`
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
	// Retention says what the store keeps. Only those who may see everything are told.
	Retention *retention.Status `json:"retention,omitempty"`
	// Demo says that the store holds invented people.
	Demo      bool   `json:"demo"`
	DiskBytes int64  `json:"disk_bytes,omitempty"`
	KeyFile   string `json:"key_file,omitempty"`
	KeyScheme string `json:"key_scheme"`
	// NewSecret says that KeyFile was made when the store was opened, so the user should be told to back it up.
	NewSecret bool `json:"new_secret,omitempty"`
	// Grant is what the user's token allows, on a service. Whoever holds the secret needs none.
	Grant *access.Grant `json:"grant,omitempty"`
}

// OwnSource returns the only source that the user may write, or nothing if they may write any.
func (s *Status) OwnSource() string {
	if s.Grant == nil || s.Grant.Role.SeesAll() {
		return ""
	}
	return s.Grant.Bank
}

// Verification is what Verify found.
type Verification struct {
	Records int `json:"records"`
	// Unreadable records are damaged, and need loading again.
	Unreadable  int  `json:"unreadable"`
	MissingKeys int  `json:"missing_keys"`
	StaleKeys   int  `json:"stale_keys"`
	Repaired    bool `json:"repaired"`
	// Leftovers says that the stale keys are no fault: on a cluster, replacing or deleting a record leaves some.
	Leftovers bool `json:"leftovers,omitempty"`
}

// WrongKeys counts the keys that are at fault.
func (v *Verification) WrongKeys() int {
	if v.Leftovers {
		return v.MissingKeys
	}
	return v.MissingKeys + v.StaleKeys
}
