package report

import (
	"context"
	"errors"
	"maps"
	"slices"
	"strings"

	"namesake/app/casework/queue"
	"namesake/app/logs/inquiry"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/store"
	"namesake/store/parallel"
)

// Money is what the people in the backlog have left unpaid on closed accounts, by the records on file today.
// An account counts once, however many cases, holders or copies it has. A member is told only of its own accounts.
type Money struct {
	OwedCents int64 `json:"owed_cents"`
	Accounts  int   `json:"accounts"`
	// FraudCents is the part that is owed on accounts that were closed for fraud.
	FraudCents int64 `json:"fraud_cents"`
	// Unstated counts further accounts on which something is owed, though no record says how much.
	Unstated int `json:"unstated_accounts"`
	// OwedTo is the bank to whose accounts the figures are kept, if they are.
	OwedTo string `json:"owed_to,omitempty"`
}

func (m *making) money(ctx context.Context, cases []*queue.Case) (*Money, error) {
	people, err := m.peopleIn(ctx, cases)
	if err != nil {
		return nil, err
	}
	money, grant := &Money{}, access.From(ctx)
	if !grant.SeesAll() {
		money.OwedTo = grant.Bank
	}
	wanted := map[record.Ref]bool{}
	for _, ref := range slices.Concat(people...) {
		if grant.Reaches(ref.Source) {
			wanted[ref] = true
		}
	}
	refs := slices.SortedFunc(maps.Keys(wanted), record.Ref.Compare)
	records, err := m.Store.Get(ctx, refs)
	if err != nil {
		return nil, err
	}
	owing := map[record.Ref]*record.Record{}
	for i, r := range records {
		if r != nil && new(normalise.History(r)).Owes() && !risk.IsObsolete(r, m.now) {
			owing[refs[i]] = r
		}
	}
	for _, readings := range holders(people, owing) {
		for _, debt := range risk.Debts(readings) {
			money.add(debt)
		}
	}
	return money, nil
}

func (m *Money) add(debt risk.Debt) {
	if debt.Cents == 0 {
		m.Unstated++
		return
	}
	m.Accounts++
	m.OwedCents += debt.Cents
	if debt.IsFraud {
		m.FraudCents += debt.Cents
	}
}

// holders gathers the owing records of people who share a record or an account's number, and so may share a debt.
func holders(people [][]record.Ref, owing map[record.Ref]*record.Record) map[record.Ref][]*group.Reading {
	leaders := map[record.Ref]record.Ref{}
	leaderOf := func(ref record.Ref) record.Ref {
		for next, led := leaders[ref]; led; next, led = leaders[ref] {
			ref = next
		}
		return ref
	}
	join := func(a, b record.Ref) {
		if a, b = leaderOf(a), leaderOf(b); a != b {
			leaders[b] = a
		}
	}
	for _, refs := range people {
		refs = slices.DeleteFunc(slices.Clone(refs), func(ref record.Ref) bool { return owing[ref] == nil })
		for _, ref := range refs {
			join(refs[0], ref)
		}
	}
	inOrder := slices.SortedFunc(maps.Keys(owing), record.Ref.Compare)
	numbered := map[[2]string]record.Ref{}
	for _, ref := range inOrder {
		account := [2]string{strings.ToLower(ref.Source), normalise.AccountNumber(owing[ref].Account.ID)}
		if other, seen := numbered[account]; seen && account[1] != "" {
			join(other, ref)
		}
		numbered[account] = ref
	}
	gathered := map[record.Ref][]*group.Reading{}
	for _, ref := range inOrder {
		leader := leaderOf(ref)
		gathered[leader] = append(gathered[leader], &group.Reading{Written: owing[ref]})
	}
	return gathered
}

// peopleIn returns the records of each person who is in a case that is not closed. A person may come several times.
func (m *making) peopleIn(ctx context.Context, cases []*queue.Case) (people [][]record.Ref, _ error) {
	var checked []string
	ringCases := map[string]bool{}
	for _, c := range cases {
		switch {
		case c.State == queue.Closed:
		case c.IsRing:
			ringCases[c.ID] = true
		case c.Alert != nil:
			people = append(people, append([]record.Ref{c.Record}, c.Alert.Records...))
			// Its grounds may be an impostor's records, or those of someone who only shares a phone.
			if c.Alert.Code == risk.FraudClosure || c.Alert.Code == risk.UnpaidClosure {
				people = append(people, slices.Concat(c.Alert.Records, c.Alert.Grounds.Records))
			}
		case c.Inquiry != "":
			checked = append(checked, c.Inquiry)
		default:
			people = append(people, []record.Ref{c.Record})
		}
	}
	if len(ringCases) > 0 {
		all, err := m.Rings(ctx)
		if err != nil {
			return nil, err
		}
		for _, ring := range all {
			for i := 0; i < len(ring.Customers) && ringCases[ring.Case]; i++ {
				people = append(people, ring.Customers[i].Records)
			}
		}
	}
	matched, err := m.matchedIn(ctx, checked)
	return append(people, matched...), err
}

// matchedIn returns the records of each person whom some checks matched.
func (m *making) matchedIn(ctx context.Context, ids []string) ([][]record.Ref, error) {
	people := make([][][]record.Ref, len(ids))
	err := parallel.Each(ctx, len(ids), func(ctx context.Context, i int) (err error) {
		var known bool
		if people[i], known = m.matched[ids[i]]; !known {
			people[i], err = readMatched(ctx, m.Store, ids[i])
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	if m.matched == nil {
		m.matched = map[string][][]record.Ref{}
	}
	for i, id := range ids {
		m.matched[id] = people[i]
	}
	return slices.Concat(people...), nil
}

func readMatched(ctx context.Context, s *store.Store, id string) (people [][]record.Ref, _ error) {
	in, err := inquiry.Get(ctx, s, id)
	if errors.Is(err, inquiry.ErrUnknown) { // A case can outlive its check.
		return nil, nil
	}
	if err == nil {
		in, err = inquiry.Whole(ctx, s, in)
	}
	if err != nil {
		return nil, err
	}
	for _, party := range append([]answer.Answer{in.Answer}, in.Answer.Parties...) {
		for _, candidate := range party.Candidates {
			var refs []record.Ref
			for i := 0; i < len(candidate.Records) && candidate.Verdict == answer.Match; i++ {
				refs = append(refs, candidate.Records[i].Ref())
			}
			people = append(people, refs)
		}
	}
	return people, nil
}
