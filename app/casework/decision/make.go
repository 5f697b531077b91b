package decision

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"namesake/app/casework/recall"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
	"namesake/store"
	"namesake/store/stored"
)

// Proposal is a decision that is ready to be made.
type Proposal struct {
	filed
	// OnFile are the records that it concerns, the subject's first if that is one.
	OnFile []*record.Record
	who    caller.Caller
	docket *docket
}

// Applicant returns the subject, unless that is a record.
func (p *Proposal) Applicant() *record.Applicant { return p.docket.Applicant }

// Basis prints differently once anything else is decided of the subject, or a record is about someone else.
func (p *Proposal) Basis() string {
	identities := make([]stored.Identity, len(p.OnFile))
	for i, r := range p.OnFile {
		identities[i] = stored.IdentityOf(r.Identity)
	}
	return fmt.Sprintf("%s %d %x", p.ID, p.docket.version, stored.Encode(identities))
}

// LacksReason reports whether the decision would lift a hold, and has no note.
func (p *Proposal) LacksReason() bool { return len(p.Lifted) > 0 && p.Note == "" }

// Weigh notes in a proposal the holds that it would lift, and any finding. Its error stops the decision.
type Weigh func(*Proposal) error

// Make records a decision, once it has been weighed if weigh is not nil. It fails with store.ErrConflict if that would
// overrule one that the caller has not seen, and with ErrNeedsReason if it would lift a hold and has no note.
func Make(ctx context.Context, s *store.Store, request Request, weigh Weigh) (Decision, error) {
	p, err := propose(ctx, s, request)
	if err == nil && weigh != nil {
		err = weigh(p)
	}
	if err != nil {
		return Decision{}, err
	}
	if p.LacksReason() {
		return Decision{}, access.Explain(fmt.Errorf("this would lift %s, and %w", HoldsInWords(p.Lifted), ErrNeedsReason))
	}
	return p.save(ctx, s)
}

func propose(ctx context.Context, s *store.Store, request Request) (*Proposal, error) {
	who, err := caller.From(ctx)
	if err := errors.Join(err, request.Validate()); err != nil {
		return nil, err
	}
	dockets, err := docketsFor(ctx, s, &request.Matter)
	if err != nil {
		return nil, err
	}
	d := dockets[0]
	at := caller.TimeInHistory(ctx).Truncate(time.Microsecond)
	p := &Proposal{who: who, docket: d, filed: filed{Decision: Decision{
		DecisionSummary: answer.DecisionSummary{
			ID:     strings.TrimPrefix(d.name, docketSpace) + "-" + strconv.Itoa(len(d.Decisions)+1),
			Ruling: request.Ruling, By: who.User, At: at, Bank: request.Bank,
		},
		Matter: request.Matter, Note: strings.TrimSpace(request.Note), Case: request.Case, State: Standing,
	}}}
	if err := p.describeSides(ctx, s); err != nil {
		return nil, err
	}
	return p, refuseUnseen(ctx, s, dockets, &request)
}

func (p *Proposal) save(ctx context.Context, s *store.Store) (Decision, error) {
	d := p.docket
	d.Decisions = append(d.Decisions, p.filed)
	if err := d.makeFindable(ctx, s); err != nil {
		return Decision{}, err
	}
	err := d.save(ctx, s, p.who, &p.Decision)
	if errors.Is(err, store.ErrConflict) {
		err = errors.Join(err, restoreNote(ctx, s, d.name))
	}
	if err != nil {
		return Decision{}, err
	}
	return p.Decision, nil
}

// restoreNote is for the loser of a swap, whose note may have replaced the winner's.
func restoreNote(ctx context.Context, s *store.Store, name string) error {
	d, err := readDocket(ctx, s, name)
	if err != nil {
		return err
	}
	return d.makeFindable(ctx, s)
}

// docketsFor returns the docket in which to file a ruling, then any others that may hold one on the same pair.
func docketsFor(ctx context.Context, s *store.Store, m *Matter) ([]*docket, error) {
	if m.Inquiry != "" {
		return applicantDockets(ctx, s, m.Inquiry)
	}
	var names []string
	for _, ref := range m.refs() {
		names = append(names, docketSpace+s.IDOf("record", ref.Source, ref.ID).String())
	}
	// The docket of a record that has moved keeps its name.
	found, err := recall.Find(ctx, s, recall.Query{Keys: []keys.Key{recall.RecordKey(m.Record)}})
	if err != nil {
		return nil, err
	}
	for _, name := range found.Dockets {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	var dockets []*docket
	for _, name := range names {
		d, err := readDocket(ctx, s, name)
		if err != nil {
			return nil, err
		}
		dockets = append(dockets, d)
	}
	return dockets, nil
}

// applicantDockets returns the dockets of the forms that read as an inquiry's does, or else a new one.
// They are sought by key, since a docket that was named under an earlier normalizer keeps its name.
func applicantDockets(ctx context.Context, s *store.Store, inquiryID string) ([]*docket, error) {
	applicant, err := ApplicantOf(ctx, s, inquiryID)
	if err != nil {
		return nil, err
	}
	form := normalise.Of(&applicant.Identity)
	if !nameAlone(&form) {
		applicant.Bank = ""
	}
	found, err := recall.Find(ctx, s, recall.Query{Keys: recall.FormKeys(&form)})
	if err != nil {
		return nil, err
	}
	var dockets []*docket
	for _, name := range slices.Sorted(slices.Values(found.Dockets)) {
		d, err := readDocket(ctx, s, name)
		if err != nil {
			return nil, err
		}
		if d.isOf(&form, applicant.Bank) {
			dockets = append(dockets, d)
		}
	}
	if len(dockets) > 0 {
		return dockets, nil
	}
	d, err := readDocket(ctx, s, docketSpace+s.IDOf("form", recall.Fingerprint(&form), applicant.Bank).String())
	if err != nil {
		return nil, err
	}
	d.Applicant = applicant
	return []*docket{d}, nil
}

func (d *docket) isOf(form *normalise.Identity, bank string) bool {
	if d.Applicant == nil || nameAlone(form) && d.Applicant.Bank != bank {
		return false
	}
	return form.Equal(new(normalise.Of(&d.Applicant.Identity)))
}

// describeSides keeps the sides' names, and who each record is about.
func (p *Proposal) describeSides(ctx context.Context, s *store.Store) (err error) {
	refs, applicant := p.refs(), p.Applicant()
	p.OnFile, err = s.Get(ctx, refs)
	if err != nil {
		return err
	}
	if p.Bank != "" && applicant != nil { // The docket's form may be spelled as another bank typed it.
		applicant, err = ApplicantOf(ctx, s, p.Inquiry)
		if err != nil {
			return err
		}
	}
	var titles []string
	if applicant != nil {
		titles = append(titles, cmp.Or(record.Masked(applicant.Title()), "The applicant"))
	}
	for i, r := range p.OnFile {
		if r == nil {
			return access.Explain(fmt.Errorf("%s %w", refs[i], ErrNotOnFile))
		}
		p.Identities = append(p.Identities, r.Identity)
		titles = append(titles, cmp.Or(r.Title(), "?"))
	}
	p.Subject = titles[0]
	if len(titles) > 1 {
		p.Other = slices.MaxFunc(titles[1:], func(a, b string) int { return len(a) - len(b) })
	}
	return nil
}

// refuseUnseen fails if a request would overrule a standing decision that its caller has not seen, or if a member's
// would overrule one by the consortium's staff.
func refuseUnseen(ctx context.Context, s *store.Store, dockets []*docket, request *Request) error {
	f, err := firstOverlapping(ctx, s, dockets, &request.Matter, func(d *Decision) bool {
		return d.holdsAt(request.Bank) && (d.Bank != request.Bank || !slices.Contains(request.Seen, d.ID))
	})
	switch {
	case err != nil || f == nil:
		return err
	case f.Bank != request.Bank:
		return access.StaffOnly("overrule what they have decided", "escalate the case to them")
	}
	return access.Explain(fmt.Errorf("%w: %s ruled %q on %s", store.ErrConflict, f.By, f.Ruling, words.Moment(f.At)))
}

// firstOverlapping returns a standing decision that counts and is on the same pair as a matter, or nil.
func firstOverlapping(
	ctx context.Context, s *store.Store, dockets []*docket, m *Matter, counts func(*Decision) bool,
) (*filed, error) {
	overlaps := func(d Decision) bool { return d.overlaps(m) }
	for _, d := range dockets {
		for _, f := range slices.Backward(d.Decisions) {
			if f.State != Standing || !counts(&f.Decision) {
				continue
			}
			now, err := f.current(ctx, s)
			if err != nil {
				return nil, err
			}
			isVoidClearance := f.Entry != "" && now.outdated
			if !isVoidClearance && slices.ContainsFunc(now.perSubject(), overlaps) {
				return &f, nil
			}
		}
	}
	return nil, nil
}

// Get returns the standing decision with an ID, or ErrUnknown.
func Get(ctx context.Context, s *store.Store, id string) (Decision, error) {
	_, f, err := findStanding(ctx, s, id)
	if err != nil {
		return Decision{}, err
	}
	return f.named(ctx, s)
}

func findStanding(ctx context.Context, s *store.Store, id string) (*docket, *filed, error) {
	d, err := readDocket(ctx, s, docketOf(id))
	if err != nil {
		return nil, nil, err
	}
	i := slices.IndexFunc(d.Decisions, func(f filed) bool { return f.ID == id && f.State == Standing })
	if i < 0 {
		return nil, nil, ErrUnknown
	}
	return d, &d.Decisions[i], nil
}

// Undo takes a decision back, so that whatever stood before it stands again.
func Undo(ctx context.Context, s *store.Store, id string) (Decision, error) {
	return UndoWeighed(ctx, s, id, nil)
}

// UndoWeighed is Undo once weigh, if it is not nil, has passed a proposal whose state is Undone.
func UndoWeighed(ctx context.Context, s *store.Store, id string, weigh Weigh) (Decision, error) {
	who, err := caller.From(ctx)
	if err != nil {
		return Decision{}, err
	}
	d, f, err := findStanding(ctx, s, id)
	if err != nil {
		return Decision{}, err
	}
	f.State, f.EndedBy, f.EndedAt, f.EndedAtBank = Undone, who.User, time.Now(), access.From(ctx).Member()
	undone, err := f.named(ctx, s)
	if err != nil {
		return Decision{}, err
	}
	if weigh != nil {
		if err := weighUndoing(ctx, s, d, undone, weigh); err != nil {
			return Decision{}, err
		}
	}
	if err := d.save(ctx, s, who, &undone); err != nil {
		return Decision{}, err
	}
	return undone, nil
}

func weighUndoing(ctx context.Context, s *store.Store, d *docket, undone Decision, weigh Weigh) error {
	onFile, err := s.Get(ctx, undone.refs())
	if err != nil {
		return err
	}
	undone.Lifted = nil // These are what making it lifted.
	isGone := func(r *record.Record) bool { return r == nil }
	return weigh(&Proposal{filed: filed{Decision: undone}, OnFile: slices.DeleteFunc(onFile, isGone), docket: d})
}
