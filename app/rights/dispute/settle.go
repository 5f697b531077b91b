package dispute

import (
	"cmp"
	"context"
	"errors"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/logs/caller"
	"namesake/app/onfile"
	"namesake/app/rights/barred"
	"namesake/app/rights/calendar"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/stored"
)

const (
	// workSpace has a value for each dispute that is open or unsettled, so that the job reads no other.
	workSpace = "dispute-work/"
	// adoptedName is a value that says that every mark of an earlier release has its dispute.
	adoptedName = "disputes/adopted"
)

func workAt(id string, at time.Time) []byte {
	return stored.Encode(&stored.DisputeWork{ID: id, At: stored.TimeOf(at)})
}

// KeepUp closes the disputes whose time has run out and deletes their records, which have stopped counting already.
// It also finishes any step that was cut short.
func (o Office) KeepUp(ctx context.Context) error {
	if err := o.adopt(ctx); err != nil {
		return err
	}
	var due []string
	for work, err := range store.ReadAll[stored.DisputeWork](ctx, o.Store, workSpace) {
		if err != nil {
			return err
		}
		if !time.Now().Before(work.At.Read()) {
			due = append(due, work.ID)
		}
	}
	var failures []error
	for _, id := range due {
		if _, err := o.settle(ctx, id); !errors.Is(err, ErrUnknown) {
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// adopt gives a dispute to each mark that an earlier release stored. Its period begins today.
func (o Office) adopt(ctx context.Context) error {
	version, err := o.Store.Version(ctx, adoptedName)
	if err != nil || version != store.Absent {
		return err
	}
	var marks []decision.Decision
	for d, err := range decision.All(ctx, o.Store) {
		if err != nil {
			return err
		}
		if d.Ruling == answer.RuledDisputed && d.State == decision.Standing {
			marks = append(marks, d)
		}
	}
	for i := range marks {
		if err := o.adoptMark(ctx, &marks[i]); err != nil && !errors.Is(err, store.ErrConflict) {
			return err
		}
	}
	_, err = o.Store.Swap(ctx, adoptedName, store.AnyVersion, stored.Encode(stored.Mark{}))
	return err
}

func (o Office) adoptMark(ctx context.Context, mark *decision.Decision) error {
	if _, err := read(ctx, o.Store, mark.ID); !errors.Is(err, ErrUnknown) {
		return err
	}
	found, err := o.Store.Get(ctx, []record.Ref{mark.Record})
	if err != nil || found[0] == nil {
		return err
	}
	// Its note was an investigator's, and was not written for the bank to read.
	_, err = o.begin(ctx, mark.ID, found[0], &Request{Received: calendar.Today()})
	return err
}

// settle makes the record and its mark agree with a dispute's state, and returns the dispute. It is safe to repeat.
func (o Office) settle(ctx context.Context, id string) (settled Dispute, _ error) {
	err := decision.UntilNoConflict(func() error {
		work, err := o.Store.Version(ctx, workSpace+id)
		if err != nil {
			return err
		}
		v, err := read(ctx, o.Store, id)
		if err != nil {
			return err
		}
		if v.lapse(time.Now()) {
			return cmp.Or(o.saveLapsed(ctx, v), store.ErrConflict) // What was saved is read again.
		}
		settled = v.asOf(time.Now())
		if err := o.apply(ctx, &v.kept); err != nil {
			return err
		}
		// If another desk has taken a step meanwhile, this one may have undone its effects.
		if version, err := o.Store.Version(ctx, space+id); err != nil || version != v.version {
			return cmp.Or(err, store.ErrConflict)
		}
		var next []byte
		if v.State == Open {
			next = workAt(id, v.ends)
		}
		_, err = o.Store.Swap(ctx, workSpace+id, work, next)
		return err
	})
	return settled, err
}

// catchUp returns a dispute once it is settled, as it nearly always is.
func (o Office) catchUp(ctx context.Context, id string) (*versioned, error) {
	if _, err := read(ctx, o.Store, id); err != nil {
		return nil, err
	}
	work, version, err := store.Read[stored.DisputeWork](ctx, o.Store, workSpace+id)
	if err == nil && version != store.Absent && !time.Now().Before(work.At.Read()) {
		_, err = o.settle(ctx, id)
	}
	if err != nil {
		return nil, err
	}
	return read(ctx, o.Store, id)
}

// isMarked reports whether answers say that the record is disputed.
func isMarked(d *Dispute) bool { return d.State == Open || d.Statement != "" && !d.State.IsDeleted() }

func (o Office) apply(ctx context.Context, k *kept) (err error) {
	bar := &barred.Bar{ID: k.ID, Why: barred.Disputed, Record: k.item}
	bar.Record.Source = k.home.Source
	switch k.State {
	case Open:
		bar.From = k.ends
		err = o.Records.Bar(ctx, bar)
	case Deleted:
		err = o.Records.Bar(ctx, bar)
	case Unverified:
		err = o.Records.Bar(caller.With(ctx, caller.Product), bar)
	case Corrected:
		err = o.applyCorrections(ctx, bar, k.Corrections)
	default:
		err = o.Records.Unbar(ctx, k.ID)
	}
	if err != nil {
		return err
	}
	_, err = decision.SetMark(ctx, o.Store, k.ID, isMarked(&k.Dispute), k.Statement)
	if errors.Is(err, decision.ErrUnknown) { // The dispute has outlasted its mark.
		return nil
	}
	return err
}

func (o Office) applyCorrections(ctx context.Context, bar *barred.Bar, corrections []record.Column) (err error) {
	bar.Why = barred.Corrected
	_, bar.Columns, err = barred.Correct(&bar.Record, corrections)
	if err != nil {
		return err
	}
	if err := o.Records.Bar(ctx, bar); err != nil {
		return err
	}
	live, err := o.Records.Barred(ctx, bar.ID)
	if err != nil {
		return err
	}
	put := onfile.PutRequest{PutOptions: onfile.PutOptions{ReplacePeople: true}}
	for _, r := range live {
		if !bar.HasDisputedValue(r) {
			continue
		}
		corrected, _, err := barred.Correct(r, corrections)
		if err != nil {
			return err
		}
		put.Records = append(put.Records, onfile.Row{Record: corrected})
	}
	_, err = o.Records.Put(ctx, &put)
	return err
}
