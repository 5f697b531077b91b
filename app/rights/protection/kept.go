package protection

import (
	"context"
	"errors"
	"iter"
	"slices"
	"strings"
	"time"

	"namesake/app/casework/recall"
	"namesake/app/logs/audit"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

// ErrUnknown says that no protection has an ID.
var ErrUnknown = errors.New("there is no such freeze, alert or block")

// Kept is a protection with what never leaves the desk.
type Kept struct {
	Protection
	// Identities say who the consumer is, whatever becomes of their records.
	Identities []record.Identity
	// Carriers are the records that carried a bank's own freeze when the consumer removed theirs.
	Carriers []record.Ref
	// Alerts are the IDs of those that told banks of it.
	Alerts []string

	version store.Version
}

// Get returns the protection with an ID, or ErrUnknown.
func Get(ctx context.Context, s *store.Store, id string) (*Kept, error) {
	if new(store.ID).UnmarshalText([]byte(id)) != nil {
		return nil, ErrUnknown
	}
	value, err := s.Value(ctx, recall.ProtectionPrefix+id)
	if err != nil {
		return nil, err
	}
	if value.Version == store.Absent {
		return nil, ErrUnknown
	}
	return keptIn(value)
}

// Read returns those of some protections that there are, in the order of their IDs.
func Read(ctx context.Context, s *store.Store, ids []string) (found []*Kept, _ error) {
	for _, id := range slices.Compact(slices.Sorted(slices.Values(ids))) {
		k, err := Get(ctx, s, id)
		if errors.Is(err, ErrUnknown) { // A note is written first, and so may lead nowhere.
			continue
		}
		if err != nil {
			return nil, err
		}
		found = append(found, k)
	}
	return found, nil
}

// All yields every protection.
func All(ctx context.Context, s *store.Store) iter.Seq2[*Kept, error] {
	return store.Converted(s.Values(ctx, recall.ProtectionPrefix), keptIn)
}

// Keys returns those under which the protection is found.
func (k *Kept) Keys() (under []keys.Key) {
	for i := range k.Identities {
		form := normalise.Of(&k.Identities[i])
		under = append(under, recall.FormKeys(&form)...)
		under = append(under, recall.ProtectionKeys(&form)...)
	}
	for _, ref := range slices.Concat(k.Records, k.Items) {
		under = append(under, recall.RecordKey(ref))
	}
	return under
}

// Save writes the protection with its audit event and any notices, or fails with store.ErrConflict.
func (k *Kept) Save(ctx context.Context, s *store.Store, detail string, notices ...store.LogEntry) (err error) {
	if _, err := s.Commit(ctx, store.Write{Notes: []store.Note{recall.ProtectionNote(k.ID, k.Keys())}}); err != nil {
		return err
	}
	swap := store.Swap{Name: recall.ProtectionPrefix + k.ID, Old: k.version, Body: k.encode(), Entries: notices}
	k.version, err = audit.Swap(ctx, s, audit.Event{Action: audit.Protect, Subject: k.ID, Detail: detail}, swap)
	k.State = k.StateAt(time.Now())
	return err
}

// Follow adds to each protection the records that take the place of its own.
func Follow(ctx context.Context, s *store.Store, to func(record.Ref) (record.Ref, bool)) error {
	var moved []*Kept
	for k, err := range All(ctx, s) {
		if err != nil {
			return err
		}
		before := len(k.Records) + len(k.Carriers)
		k.Records, k.Carriers = withDestinations(k.Records, to), withDestinations(k.Carriers, to)
		if len(k.Records)+len(k.Carriers) > before {
			moved = append(moved, k)
		}
	}
	for _, k := range moved {
		if err := k.Save(ctx, s, k.Kind.Title()+" of "+k.Name+" follows records that moved"); err != nil {
			return err
		}
	}
	return nil
}

// withDestinations keeps the old references too, since a move can be undone.
func withDestinations(refs []record.Ref, to func(record.Ref) (record.Ref, bool)) []record.Ref {
	for _, ref := range refs {
		if next, moved := to(ref); moved && !slices.Contains(refs, next) {
			refs = append(refs, next)
		}
	}
	return refs
}

// RemoveOver removes the protections that ended or expired before a moment. One that still sets aside a bank's own
// freeze stays.
func RemoveOver(ctx context.Context, s *store.Store, before time.Time) error {
	var write store.Write
	for k, err := range All(ctx, s) {
		if err != nil {
			return err
		}
		if k.IsOver() && k.OverAt().Before(before) && len(k.Carriers) == 0 {
			write.Swaps = append(write.Swaps, store.Swap{Name: recall.ProtectionPrefix + k.ID, Old: k.version})
			write.Notes = append(write.Notes, recall.ProtectionRemoval(k.ID))
		}
	}
	_, err := s.Commit(ctx, write)
	return err
}

func (k *Kept) encode() []byte {
	return stored.Encode(&stored.Protection{
		Kind: string(k.Kind), Name: k.Name, Records: stored.RefsOf(k.Records),
		Identities: stored.Each(k.Identities, stored.IdentityOf), PlacedAt: stored.TimeOf(k.PlacedAt), PlacedBy: k.PlacedBy,
		Expires: stored.TimeOf(k.Expires), Phone: k.Phone, LiftedFrom: stored.TimeOf(k.LiftedFrom),
		LiftedUntil: stored.TimeOf(k.LiftedUntil), EndedAt: stored.TimeOf(k.EndedAt), EndedBy: k.EndedBy,
		Reason: string(k.Reason), Items: stored.RefsOf(k.Items), Proof: k.Proof, TheftReport: k.TheftReport,
		Statement: k.Statement, Carriers: stored.RefsOf(k.Carriers), Alerts: k.Alerts,
	})
}

func keptIn(value store.Value) (*Kept, error) {
	var p stored.Protection
	err := stored.Decode(value.Body, &p)
	k := &Kept{
		Protection: Protection{
			ID: strings.TrimPrefix(value.Name, recall.ProtectionPrefix), Kind: Kind(p.Kind), Name: p.Name,
			Records: stored.ReadRefs(p.Records), PlacedAt: p.PlacedAt.Read(), PlacedBy: p.PlacedBy, Expires: p.Expires.Read(),
			Phone: p.Phone, LiftedFrom: p.LiftedFrom.Read(), LiftedUntil: p.LiftedUntil.Read(), EndedAt: p.EndedAt.Read(),
			EndedBy: p.EndedBy, Reason: Reason(p.Reason), Items: stored.ReadRefs(p.Items),
			Papers: Papers{Proof: p.Proof, TheftReport: p.TheftReport, Statement: p.Statement},
		},
		Identities: stored.Each(p.Identities, stored.Identity.Read), Carriers: stored.ReadRefs(p.Carriers),
		Alerts: p.Alerts, version: value.Version,
	}
	k.State = k.StateAt(time.Now())
	return k, err
}
