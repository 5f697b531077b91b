package rings

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/people/links"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/fraud"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/rules"
	"namesake/store"
)

// ringOf describes a group as it was up to a time, but for its customers. It returns nil if nobody had applied by then.
func ringOf(g *tieGroup, cases map[string]*queue.Case, until time.Time) (*Ring, []keys.Key) {
	r := &Ring{State: queue.Open, Customers: []Customer{}}
	places, rows := map[string]int{}, map[queue.Member]int{}
	for _, m := range g.members() {
		if m.At.After(until) {
			break
		}
		// One application is logged twice if a second look changes its answer, or if its file is checked again.
		row := queue.Member{ApplicantID: m.ApplicantID, Name: m.Name, Bank: m.Bank, At: m.At.UTC()}
		if m.ApplicantID == "" {
			row.Checked = m.Checked.UTC()
		}
		if place, again := rows[row]; again {
			places[m.Inquiry] = place
			if r.Applications[place].Case == "" {
				r.Applications[place] = applicationOf(m, cases)
			}
			continue
		}
		places[m.Inquiry], rows[row] = len(r.Applications), len(r.Applications)
		r.Applications = append(r.Applications, applicationOf(m, cases))
	}
	if len(r.Applications) == 0 {
		return nil, nil
	}
	var values []keys.Key
	for _, tie := range g.ties {
		if shared := sharedOf(&tie, places); len(shared.Applications) > 0 {
			r.Shared, values = append(r.Shared, shared), append(values, tie.Value)
		}
	}
	c := cases[r.Applications[0].Case]
	if len(g.cases) > 0 {
		c = g.cases[0]
	} else if len(r.Applications) > 1 {
		c = nil
	}
	if c != nil {
		r.ID, r.Case, r.State, r.Owner, r.Outcome = c.ID, c.ID, c.State, c.Owner, c.Outcome
	}
	r.sumUp()
	return r, values
}

func applicationOf(m queue.Member, cases map[string]*queue.Case) Application {
	a := Application{Member: m, Passed: true}
	if own := cases[cmp.Or(m.Case, m.Inquiry)]; own != nil {
		a.Case, a.Outcome, a.Passed = own.ID, own.Outcome, own.Worst.Rank() < answer.High.Rank()
	}
	return a
}

func sharedOf(tie *queue.Tie, places map[string]int) Shared {
	shared := Shared{Kind: links.Identity, Label: tie.Members[0].Name}
	if tie.Value != fraud.OneIdentity {
		shared.Kind, shared.Label = links.Describe(tie.Value)
	}
	for _, m := range tie.Members {
		if place, found := places[m.Inquiry]; found && !slices.Contains(shared.Applications, place) {
			shared.Applications = append(shared.Applications, place)
		}
	}
	return shared
}

// addCustomers finds who has the ring's values on file, given the key of each.
func (r *Ring) addCustomers(
	ctx context.Context, s *store.Store, bank string, values []keys.Key, limits *rules.Flags,
) error {
	var holders [][]*group.Reading
	for i, value := range values {
		if value == fraud.OneIdentity {
			continue
		}
		readings, _, err := links.Under(ctx, s, bank, []keys.Key{value})
		if err != nil {
			return err
		}
		for _, reading := range readings {
			if !keys.Holds(&reading.Read, value) || !r.hasPartIn(reading, value, limits) {
				continue
			}
			place := slices.IndexFunc(holders, func(theirs []*group.Reading) bool { return haveOneName(theirs[0], reading) })
			if place < 0 {
				place, holders = len(holders), append(holders, nil)
			}
			isThisRecord := func(other *group.Reading) bool { return other.Written.Ref() == reading.Written.Ref() }
			if !slices.ContainsFunc(holders[place], isThisRecord) {
				holders[place] = append(holders[place], reading)
			}
			if !slices.Contains(r.Shared[i].Customers, place) {
				r.Shared[i].Customers = append(r.Shared[i].Customers, place)
			}
		}
	}
	for _, theirs := range holders {
		r.Customers = append(r.Customers, customerOf(theirs))
	}
	r.sumUp()
	return nil
}

// hasPartIn reports whether a record that has one of the ring's values belongs to the ring. Someone who has long had a
// number or an address is its victim or its neighbor, but a phone or a mailbox is of use only to whoever answers it.
func (r *Ring) hasPartIn(reading *group.Reading, value keys.Key, limits *rules.Flags) bool {
	return value.Kind.ReachesSomeone() || isClosedForFraud(reading) ||
		!risk.IsEstablished(reading.Written, limits, r.Applications[0].At)
}

func isClosedForFraud(r *group.Reading) bool {
	account := normalise.History(r.Written)
	return account.IsClosed && account.Reason == normalise.Fraud
}

// haveOneName is enough to tell apart the few people who share a phone.
func haveOneName(a, b *group.Reading) bool {
	c := new(compare.Comparer{Names: names.Builtin()}).Identities(&a.Read, &b.Read)
	return !risk.NamesAnother(&c)
}

func customerOf(theirs []*group.Reading) Customer {
	c := Customer{Name: cmp.Or(theirs[0].Written.Title(), "No name on file"), OwedCents: risk.OwedCents(theirs)}
	for _, reading := range theirs {
		c.Records = append(c.Records, reading.Written.Ref())
		c.ClosedForFraud = c.ClosedForFraud || isClosedForFraud(reading)
		if !normalise.History(reading.Written).IsClosed {
			c.OpenAccounts++
		}
	}
	return c
}

// sumUp works out the totals and the reason.
func (r *Ring) sumUp() {
	r.Banks, r.Records, r.Passed, r.OpenAccounts, r.OwedCents = []string{}, []record.Ref{}, 0, 0, 0
	for _, a := range r.Applications {
		r.addBank(a.Bank)
		if a.Passed {
			r.Passed++
		}
	}
	r.Reason = r.reason()
	for _, c := range r.Customers {
		r.Records = append(r.Records, c.Records...)
		r.OpenAccounts += c.OpenAccounts
		r.OwedCents += c.OwedCents
	}
	for _, ref := range r.Records {
		r.addBank(ref.Source)
	}
	slices.Sort(r.Banks)
}

func (r *Ring) addBank(bank string) {
	if bank != "" && !slices.ContainsFunc(r.Banks, func(known string) bool { return strings.EqualFold(known, bank) }) {
		r.Banks = append(r.Banks, bank)
	}
}
