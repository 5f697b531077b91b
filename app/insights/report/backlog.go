package report

import (
	"cmp"
	"slices"
	"time"

	"namesake/app/casework/queue"
	"namesake/app/serve/access"
)

const day = 24 * time.Hour

// Backlog is the cases that are not closed.
type Backlog struct {
	Load
	// Ages are youngest first, with no band left out.
	Ages []AgeBand `json:"ages"`
	// Owners are busiest first. The cases that nobody has taken are under no name.
	Owners []Owner `json:"owners"`
	// Oldest is absent where there is no backlog.
	Oldest *Oldest `json:"oldest,omitempty"`
}

// Load counts some cases. Open, Taken and AwaitingID add up to Cases, and any of them may also be Overdue.
type Load struct {
	Cases      int `json:"cases"`
	Open       int `json:"open"`
	Taken      int `json:"taken"`
	AwaitingID int `json:"awaiting_id"`
	Overdue    int `json:"overdue"`
}

// AgeBand is the cases that are at least FromDays whole days old, and too young for the next band.
type AgeBand struct {
	Name     string `json:"name"`
	FromDays int    `json:"from_days"`
	Load
}

var ageBands = []AgeBand{
	{Name: "Under a day"}, {Name: "1 to 2 days", FromDays: 1}, {Name: "3 to 7 days", FromDays: 3},
	{Name: "8 to 30 days", FromDays: 8}, {Name: "Over 30 days", FromDays: 31},
}

// Owner is one investigator's share of the backlog.
type Owner struct {
	Name string `json:"owner"`
	Load
	OldestHours float64 `json:"oldest_hours"`
}

// Oldest is the case that has waited longest.
type Oldest struct {
	Case  string  `json:"case_id"`
	Hours float64 `json:"hours"`
}

func (l *Load) add(c *queue.Case, now time.Time) {
	l.Cases++
	switch c.State {
	case queue.Taken:
		l.Taken++
	case queue.AwaitingID:
		l.AwaitingID++
	default:
		l.Open++
	}
	if c.IsOverdue(now) {
		l.Overdue++
	}
}

func backlogOf(cases []*queue.Case, now time.Time, grant *access.Grant) *Backlog {
	b := &Backlog{Ages: slices.Clone(ageBands), Owners: []Owner{}}
	places := map[string]int{}
	for _, c := range cases {
		if c.State == queue.Closed {
			continue
		}
		age := max(now.Sub(waitingSince(c)), 0)
		b.add(c, now)
		band := len(b.Ages) - 1
		for age < time.Duration(b.Ages[band].FromDays)*day {
			band--
		}
		b.Ages[band].add(c, now)

		name := c.OwnerShownTo(grant)
		if _, known := places[name]; !known {
			places[name] = len(b.Owners)
			b.Owners = append(b.Owners, Owner{Name: name})
		}
		owner, waited := &b.Owners[places[name]], hours(age)
		owner.add(c, now)
		owner.OldestHours = max(owner.OldestHours, waited)
		if b.Oldest == nil || cmp.Or(cmp.Compare(waited, b.Oldest.Hours), cmp.Compare(b.Oldest.Case, c.ID)) > 0 {
			b.Oldest = &Oldest{Case: c.ID, Hours: waited}
		}
	}
	slices.SortFunc(b.Owners, func(a, b Owner) int { return cmp.Or(b.Cases-a.Cases, cmp.Compare(a.Name, b.Name)) })
	return b
}

// waitingSince is when the application was made or the alert raised or, if the case has come back, when it last did.
func waitingSince(c *queue.Case) time.Time {
	since, closed := c.At, false
	for _, event := range c.History {
		switch event.Action {
		case queue.Close, queue.Corrected:
			closed = true
		case queue.Reopen, queue.Refer, queue.Flagged, queue.Alerted:
			if closed && event.At.After(since) {
				since = event.At
			}
			closed = false
		}
	}
	return since
}

// hours are to the nearest hundredth.
func hours(d time.Duration) float64 { return float64(d.Round(time.Hour/100)/(time.Hour/100)) / 100 }
