// Package rings gathers applications and customers that belong to one fraud.
//
// A check that is flagged for what it shares with others keeps those ties in its case. A ring is all that the ties of
// the cases join, so finding the rings reads no application, however many have been logged.
package rings

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/people/links"
	"namesake/matching/answer"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

// Ring is some applications and customers that belong together.
type Ring struct {
	// ID is that of the ring's case, once it has one. A member's ring has that of its first application.
	ID     string `json:"ring_id"`
	Reason string `json:"reason"`
	// Case is the case in which to work the ring. It is empty on a replica until the cluster has opened one.
	Case    string         `json:"case_id,omitempty"`
	State   queue.State    `json:"state"`
	Owner   string         `json:"owner,omitempty"`
	Outcome answer.Outcome `json:"outcome,omitempty"`
	// Applications are oldest first.
	Applications []Application `json:"applications"`
	Customers    []Customer    `json:"customers"`
	// Records are all of the customers'.
	Records []record.Ref `json:"records"`
	Shared  []Shared     `json:"shared"`
	// Banks are those at which the ring has applied or has accounts.
	Banks []string `json:"banks"`
	// Passed counts the applications that nothing stopped, and OpenAccounts the customers' accounts that are open.
	Passed       int `json:"passed"`
	OpenAccounts int `json:"open_accounts"`
	// OwedCents is what the customers owe on closed accounts.
	OwedCents int64 `json:"owed_cents"`
}

// Application is one of a ring's.
type Application struct {
	queue.Member
	// Passed says that its answer had no high or hold flag, so the bank may have opened the account.
	Passed bool `json:"passed"`
	// Outcome is that of its own case.
	Outcome answer.Outcome `json:"outcome,omitempty"`
}

// Customer is someone on file who has one of a ring's shared values, and is not its victim.
type Customer struct {
	Name           string       `json:"name"`
	Records        []record.Ref `json:"records"`
	ClosedForFraud bool         `json:"closed_for_fraud,omitempty"`
	OpenAccounts   int          `json:"open_accounts,omitempty"`
	OwedCents      int64        `json:"owed_cents,omitempty"`
}

// Shared is a value that joins a ring, and the places of the applications and customers that have it.
type Shared struct {
	Kind         links.Kind `json:"kind"`
	Label        string     `json:"label"`
	Applications []int      `json:"applications"`
	Customers    []int      `json:"customers,omitempty"`
}

// Title returns what to call the ring: "Ann Lee and 4 others".
func (r *Ring) Title() string { return titleOf(r.Applications) }

// Applicants names the first applicant, and counts any others.
func (r *Ring) Applicants() string { return applicantsOf(r.Applications) }

func titleOf(applications []Application) string {
	if len(applications) > 1 && countNames(applications) == 1 {
		return applicantsOf(applications) + ", " + strconv.Itoa(len(applications)) + " times"
	}
	return applicantsOf(applications)
}

func applicantsOf(applications []Application) string {
	first := cmp.Or(applications[0].Name, "No name")
	if others := countNames(applications) - 1; others > 0 {
		return first + " and " + words.Count(others, "other")
	}
	return first
}

// SharesContact reports whether a phone or an email joins the ring, and not only ID numbers or addresses.
func (r *Ring) SharesContact() bool {
	return slices.ContainsFunc(r.Shared, func(s Shared) bool { return s.Kind == links.Phone || s.Kind == links.Email })
}

// countNames counts them by their sounds, so that two spellings are one name.
func countNames(applications []Application) int {
	names := make([]string, len(applications))
	for i := range applications {
		if parts := normalise.Words(applications[i].Name); len(parts) > 0 {
			names[i] = normalise.Sound(parts[0]) + " " + normalise.Sound(parts[len(parts)-1])
		}
	}
	slices.Sort(names)
	return len(slices.Compact(names))
}

// Latest is when the ring last applied.
func (r *Ring) Latest() time.Time { return r.Applications[len(r.Applications)-1].At }

// Standing says in a few words where the ring's case stands.
func (r *Ring) Standing() string {
	return (&queue.Case{State: r.State, Owner: r.Owner, Outcome: r.Outcome}).Standing()
}

// AtStake says in a few words what the ring has gained and cost.
func (r *Ring) AtStake() string {
	var parts []string
	if r.Passed > 0 {
		parts = append(parts, words.Count(r.Passed, "application")+" passed")
	}
	if r.OpenAccounts > 0 {
		parts = append(parts, words.Count(r.OpenAccounts, "open account"))
	}
	if r.OwedCents > 0 {
		parts = append(parts, words.Dollars(r.OwedCents)+" owed")
	}
	return cmp.Or(words.Join(parts...), "No application passed, and nothing is owed")
}

// worstFirst puts the rings that wait for an investigator first, and among them the largest and the costliest.
func worstFirst(a, b *Ring) int {
	waiting := func(r *Ring) int {
		if r.State == queue.Closed {
			return 0
		}
		return 1
	}
	size := func(r *Ring) int { return len(r.Applications) + len(r.Customers) }
	return cmp.Or(cmp.Compare(waiting(b), waiting(a)), cmp.Compare(size(b), size(a)),
		cmp.Compare(b.OwedCents, a.OwedCents),
		b.Latest().Compare(a.Latest()), cmp.Compare(a.ID, b.ID))
}

// Graph draws the ring. Its first node is its first application.
func (r *Ring) Graph() (g links.Graph) {
	for i := range r.Applications {
		a := &r.Applications[i]
		node := links.Node{ID: a.Inquiry, Kind: links.Applicant, Label: cmp.Or(a.Name, "No name"), Inquiry: a.Inquiry}
		node.Risk, node.Reason = answer.High, "Stopped"+a.whereAndWhen()
		if a.Passed {
			node.Risk, node.Reason = answer.None, "Passed"+a.whereAndWhen()
		}
		g.Nodes = append(g.Nodes, node)
	}
	for i := range r.Customers {
		c := &r.Customers[i]
		node := links.Node{
			ID: "customer" + strconv.Itoa(i), Kind: links.Other, Label: c.Name, Risk: answer.None, Records: c.Records,
		}
		if c.ClosedForFraud {
			node.Risk, node.Reason = answer.High, "An account was closed for fraud."
		}
		g.Nodes = append(g.Nodes, node)
	}
	for i, shared := range r.Shared {
		value := len(g.Nodes)
		g.Nodes = append(g.Nodes, links.Node{ID: "value" + strconv.Itoa(i), Kind: shared.Kind, Label: shared.Label})
		for _, place := range shared.Applications {
			g.Edges = append(g.Edges, links.Edge{Person: place, Value: value})
		}
		for _, place := range shared.Customers {
			g.Edges = append(g.Edges, links.Edge{Person: len(r.Applications) + place, Value: value})
		}
	}
	return g
}

func (a *Application) whereAndWhen() string {
	if a.Bank == "" {
		return " on " + words.Day(a.At) + "."
	}
	return " at " + a.Bank + " on " + words.Day(a.At) + "."
}
