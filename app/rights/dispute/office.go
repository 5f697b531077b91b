package dispute

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/logs/notice"
	"namesake/app/onfile"
	"namesake/app/rights/barred"
	"namesake/app/rights/calendar"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/store"
)

var product = caller.Product.User

// Office works the disputes of one store.
type Office struct {
	Store   *store.Store
	Records *onfile.Records
}

// Request opens a dispute.
type Request struct {
	Record record.Ref `json:"record"`
	// Consumer is another record of whoever disputes it. Unless given, that is the disputed record's first holder.
	Consumer record.Ref `json:"consumer,omitzero"`
	// Received is the day on which the consumer's dispute came, and the first of its period. It is today unless given.
	Received calendar.Day `json:"received,omitempty"`
	// Reason is what the consumer says is wrong. The bank is sent it.
	Reason string `json:"reason,omitempty"`
	// AfterAnnualReport says that the dispute follows the consumer's free annual report.
	AfterAnnualReport bool `json:"after_annual_report,omitempty"`
	// Late allows a day of receipt whose period is over, which deletes the record at once.
	Late bool `json:"late,omitempty"`
}

// period is how many days the bank has.
func (r *Request) period() int {
	if r.AfterAnnualReport {
		return longerPeriod
	}
	return usualPeriod
}

// isLate reports whether the bank's time has run out already, so that opening the dispute would delete its record.
func (r *Request) isLate() bool { return r.Received.LastOf(r.period()) < calendar.Today() }

// Opened is a new dispute, and the decision that marks its record.
type Opened struct {
	Dispute
	Mark decision.Decision `json:"mark"`
}

// Open opens a dispute and tells the bank. It fails with store.ErrConflict if the record has one that is open.
func (o Office) Open(ctx context.Context, request Request) (none Opened, _ error) {
	request.Received, request.Reason = cmp.Or(request.Received, calendar.Today()), trim(request.Reason)
	if err := cmp.Or(request.Received.Check(), decision.CheckNote(request.Reason)); err != nil {
		return none, refused("%w", err)
	}
	if request.Received > calendar.Today() || request.Received.Start().Unix() <= 0 {
		return none, refused("the day of receipt can't be in the future, or before 1970")
	}
	// With little or no time for the bank to answer, an investigator alone could delete the record behind a hold.
	if access.From(ctx).Role == access.Investigator && request.Received.LastOfBusiness(noticePeriod) < calendar.Today() {
		return none, refused("only an agent or an operator may open a dispute that came over %d business days ago",
			noticePeriod)
	}
	if request.isLate() && !request.Late {
		return none, refused("the time for a dispute received on %s has run out, so the record would be deleted at "+
			"once; if the date is right, open it as late", words.Date(string(request.Received)))
	}
	if request.Consumer == request.Record {
		request.Consumer = record.Ref{}
	}
	named := []record.Ref{request.Record, cmp.Or(request.Consumer, request.Record)}
	for _, ref := range named {
		// Another bank's record is not read, so not even the time taken tells whether it is there.
		if !access.From(ctx).Reaches(ref.Source) {
			return none, refused("a bank may open a dispute only of its own records")
		}
	}
	found, err := o.Store.Get(ctx, named)
	if err != nil {
		return none, err
	}
	if missing := slices.Index(found, nil); missing >= 0 {
		return none, refused("%s is not on file", named[missing])
	}
	mark, err := o.mark(ctx, &request)
	if err != nil {
		return none, err
	}
	d, err := o.begin(ctx, mark.ID, found[0], &request)
	return Opened{d, mark}, err
}

// mark returns a decision that marks the record, and has no dispute yet.
func (o Office) mark(ctx context.Context, request *Request) (none decision.Decision, _ error) {
	marks, err := decision.MarksOn(ctx, o.Store, request.Record)
	if err != nil {
		return none, err
	}
	made := decision.Request{
		Matter: decision.Matter{Record: request.Record}, Ruling: answer.RuledDisputed, Note: request.Reason,
	}
	for _, mark := range marks {
		earlier, err := read(ctx, o.Store, mark.ID)
		switch {
		case errors.Is(err, ErrUnknown):
			return mark, nil
		case err != nil:
			return none, err
		case earlier.State == Open:
			return none, fmt.Errorf("%w: %s has an open dispute already, %s", store.ErrConflict, request.Record, mark.ID)
		}
		made.Seen = append(made.Seen, mark.ID)
	}
	return decision.Make(ctx, o.Store, made, nil)
}

func (o Office) begin(ctx context.Context, id string, item *record.Record, request *Request) (Dispute, error) {
	v := &versioned{kept: kept{item: *item, home: barred.Home{Source: item.Source}, Dispute: Dispute{
		ID: id, Name: nameIn(item), State: Open, Received: request.Received, Reason: request.Reason,
		Consumer: request.Consumer,
		Deadlines: []Deadline{
			{Duty: TellBank, Due: request.Received.LastOfBusiness(noticePeriod), Met: calendar.Today()}, {Duty: Finish},
		},
	}}}
	v.allow(request.period())
	if err := o.save(ctx, v, WasOpened, request.Reason); err != nil {
		return Dispute{}, err
	}
	return o.settle(ctx, id)
}

// Change takes a step. A loader may take only the bank's steps, in its own bank's disputes.
func (o Office) Change(ctx context.Context, change Change) (Dispute, error) {
	if err := change.check(); err != nil {
		return Dispute{}, err
	}
	if err := decision.UntilNoConflict(func() error { return o.tryChange(ctx, &change) }); err != nil {
		return Dispute{}, err
	}
	return o.settle(ctx, change.ID)
}

func (o Office) tryChange(ctx context.Context, change *Change) error {
	v, err := read(ctx, o.Store, change.ID)
	if err != nil {
		return err
	}
	grant := access.From(ctx)
	if !grant.Reaches(v.home.Source) {
		return ErrUnknown
	}
	if !grant.SeesAll() && !slices.Contains(BankSteps, change.Step) {
		return refused("a bank may verify, correct, delete or reinsert its record")
	}
	if now := v.asOf(time.Now()); !slices.Contains(now.Steps(), change.Step) {
		return refused("that step can't be taken, since its state is %q", strings.ToLower(now.State.Words()))
	}
	if v.lapse(time.Now()) {
		return cmp.Or(o.saveLapsed(ctx, v), store.ErrConflict) // The step is tried again, on what was saved.
	}
	if v.State == Open {
		// The bank's files may have changed the record since it was disputed.
		live, err := o.Records.Barred(ctx, v.ID)
		if err != nil {
			return err
		}
		if len(live) > 0 {
			v.item = *live[0]
		}
	}
	if err := v.take(change); err != nil {
		return err
	}
	return o.save(ctx, v, change.Step, change.Text)
}

// Lift is what undoing a dispute's mark comes to: an open dispute is withdrawn, and a closed one loses its statement.
// It returns the mark, or fails with ErrUnknown if that is no dispute's.
func (o Office) Lift(ctx context.Context, id string) (none decision.Decision, _ error) {
	v, err := read(ctx, o.Store, id)
	if err != nil {
		return none, err
	}
	change := Change{ID: id, Step: Withdraw}
	switch now := v.asOf(time.Now()); {
	case !isMarked(&now):
		return o.finishLifting(ctx, &now)
	case now.State != Open:
		change.Step = AddStatement
	}
	if _, err := o.Change(ctx, change); err != nil {
		return none, err
	}
	return decision.SetMark(ctx, o.Store, id, false, "")
}

// finishLifting takes away a mark that outlived its dispute, because a desk died between the two writes.
func (o Office) finishLifting(ctx context.Context, d *Dispute) (none decision.Decision, _ error) {
	marks, err := decision.MarksOn(ctx, o.Store, d.Record)
	if err != nil {
		return none, err
	}
	if !slices.ContainsFunc(marks, func(mark decision.Decision) bool { return mark.ID == d.ID }) {
		return none, decision.ErrUnknown
	}
	return decision.SetMark(ctx, o.Store, d.ID, false, "")
}

// save stores a step with its audit event and the bank's notice. The caller then settles the dispute.
func (o Office) save(ctx context.Context, v *versioned, step Step, text string) error {
	who, err := caller.From(ctx)
	if err != nil {
		return err
	}
	v.History = append(v.History, Event{Step: step, At: time.Now().Truncate(time.Microsecond), By: who.User, Text: text})
	return o.commit(ctx, v, who)
}

func (o Office) saveLapsed(ctx context.Context, v *versioned) error {
	return o.commit(ctx, v, caller.Product)
}

func (o Office) commit(ctx context.Context, v *versioned, who caller.Caller) error {
	last, swap := &v.History[len(v.History)-1], v.swap()
	if last.Step != Printed {
		// The job settles the dispute if this desk dies first.
		if _, err := o.Store.Swap(ctx, workSpace+v.ID, store.AnyVersion, workAt(v.ID, time.Time{})); err != nil {
			return err
		}
	}
	if told := v.notice(last); told != nil {
		swap.Entries = append(swap.Entries, told.Entry())
	}
	event := audit.Event{
		Caller: who, Action: audit.Dispute, Subject: v.ID,
		Detail: fmt.Sprintf("%s/%s: %s", v.home.Source, v.item.ID, last.Step.Words()),
	}
	_, err := audit.Swap(ctx, o.Store, event, swap)
	return err
}

// notice returns what the bank is told of a step, if anything.
func (k *kept) notice(event *Event) *notice.Notice {
	n := &notice.Notice{
		At: time.Now().Truncate(time.Microsecond), Kind: notice.DisputeUpdated, Bank: k.home.Source, Case: k.ID,
		Name: k.Name, Code: string(k.State), Records: []record.Ref{{Source: k.home.Source, ID: k.item.ID}},
		Reason: event.Step.Words() + ".",
	}
	switch event.Step {
	case Printed, AddStatement:
		return nil
	case WasOpened:
		n.Kind, n.Reason = notice.DisputeOpened, record.Masked(event.Text)
	case AddInformation:
		n.Reason = record.Masked(event.Text)
	case AnnualReport, Reinsert:
	default:
		n.Kind = notice.DisputeClosed
	}
	if k.State == Open {
		n.Due = string(k.deadline(Finish).Due)
	}
	return n
}

// Query chooses disputes.
type Query struct {
	// AsOf shows them as they will stand on a day, if nothing more is done.
	AsOf calendar.Day `json:"as_of,omitempty"`
	// Pending leaves out those in which nothing is left to do.
	Pending bool `json:"pending,omitempty"`
	// ID and Records, if given, keep only that dispute, or those of these records.
	ID      string       `json:"dispute_id,omitempty"`
	Records []record.Ref `json:"records,omitempty"`
}

// List returns the disputes that the caller may see, soonest deadline first, and then the finished, newest first.
// It audits nothing.
func List(ctx context.Context, s *store.Store, query Query) ([]Dispute, error) {
	now := time.Now()
	if query.AsOf != "" {
		if err := query.AsOf.Check(); err != nil {
			return nil, refused("%w", err)
		}
		now = query.AsOf.Start()
	}
	disputes := []Dispute{}
	for v, err := range all(ctx, s) {
		if err != nil {
			return nil, err
		}
		if d := v.asOf(now); access.From(ctx).Reaches(d.Record.Source) && query.admits(&d) {
			disputes = append(disputes, d)
		}
	}
	if query.ID != "" && len(disputes) == 0 {
		return nil, ErrUnknown
	}
	const never = "9"
	slices.SortStableFunc(disputes, func(a, b Dispute) int {
		return cmp.Or(cmp.Compare(cmp.Or(a.Due, never), cmp.Or(b.Due, never)), cmp.Compare(b.Received, a.Received))
	})
	return disputes, nil
}

func (q *Query) admits(d *Dispute) bool {
	return (!q.Pending || d.Due != "") && (q.ID == "" || q.ID == d.ID) &&
		(len(q.Records) == 0 || slices.Contains(q.Records, d.Record))
}

// Follow makes the disputes of a source's records hold under the name that it is given.
func Follow(ctx context.Context, s *store.Store, move barred.Move) error {
	return decision.UntilNoConflict(func() error {
		var swaps []store.Swap
		for v, err := range all(ctx, s) {
			if err != nil {
				return err
			}
			if v.home.Follow(move) {
				swaps = append(swaps, v.swap())
			}
		}
		for _, swap := range swaps {
			if _, err := s.Swap(ctx, swap.Name, swap.Old, swap.Body); err != nil {
				return err
			}
		}
		return nil
	})
}
