package dispute

import (
	"cmp"
	"context"
	"iter"

	"namesake/app/byid"
	"namesake/app/rights/barred"
	"namesake/app/rights/calendar"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

const space = "dispute/"

// versioned is a dispute as it was read.
type versioned struct {
	kept
	version store.Version
}

func read(ctx context.Context, s *store.Store, id string) (*versioned, error) {
	value, err := byid.Read(ctx, s, space, id, ErrUnknown)
	if err != nil {
		return nil, err
	}
	return decode(value)
}

func all(ctx context.Context, s *store.Store) iter.Seq2[*versioned, error] {
	return store.Converted(s.Values(ctx, space), decode)
}

func (v *versioned) swap() store.Swap {
	return store.Swap{Name: space + v.ID, Old: v.version, Body: v.encode()}
}

func (k *kept) encode() []byte {
	return stored.Encode(&stored.Dispute{
		ID: k.ID, Item: stored.RecordOf(&k.item), Home: stored.Home(k.home), Ends: stored.TimeOf(k.ends),
		Consumer: stored.Ref(k.Consumer),
		State:    string(k.State), Received: string(k.Received), Reason: k.Reason, Information: k.Information,
		Statement: k.Statement, Missing: k.Missing, BankContact: k.BankContact,
		Corrections: stored.Each(k.Corrections, func(c record.Column) stored.Column { return stored.Column(c) }),
		Deadlines: stored.Each(k.Deadlines, func(d Deadline) stored.DisputeDeadline {
			return stored.DisputeDeadline{Duty: string(d.Duty), Due: string(d.Due), Met: string(d.Met)}
		}),
		History: stored.Each(k.History, func(e Event) stored.DisputeStep {
			return stored.DisputeStep{Step: string(e.Step), At: stored.TimeOf(e.At), By: e.By, Text: e.Text}
		}),
	})
}

func decode(value store.Value) (*versioned, error) {
	var d stored.Dispute
	err := stored.Decode(value.Body, &d)
	k := kept{item: d.Item.Read(), home: barred.Home(d.Home), ends: d.Ends.Read()}
	k.Dispute = Dispute{
		ID: d.ID, Name: nameIn(&k.item), State: State(d.State), Received: calendar.Day(d.Received), Reason: d.Reason,
		Consumer:    record.Ref(d.Consumer),
		Information: d.Information, Statement: d.Statement, Missing: d.Missing, BankContact: d.BankContact,
		Corrections: stored.Each(d.Corrections, func(c stored.Column) record.Column { return record.Column(c) }),
		Deadlines: stored.Each(d.Deadlines, func(d stored.DisputeDeadline) Deadline {
			return Deadline{Duty: Duty(d.Duty), Due: calendar.Day(d.Due), Met: calendar.Day(d.Met)}
		}),
		History: stored.Each(d.History, func(e stored.DisputeStep) Event {
			return Event{Step: Step(e.Step), At: e.At.Read(), By: e.By, Text: e.Text}
		}),
	}
	return &versioned{k, value.Version}, err
}

func nameIn(r *record.Record) string { return cmp.Or(r.Title(), "No name on file") }
