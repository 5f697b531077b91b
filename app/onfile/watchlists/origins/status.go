package origins

import (
	"slices"
	"strings"
	"time"

	"namesake/app/files/download"
	"namesake/matching/words"
	"namesake/store/stored"
)

// Status says how the lists that have URLs are kept current. It is for operators.
type Status struct {
	Period Period  `json:"every_minutes"`
	Lists  []State `json:"lists,omitempty"`
}

// State says how current one list is.
type State struct {
	Name string `json:"name"`
	// From is its URL without any part that could be a credential.
	From      string    `json:"from"`
	Confirmed time.Time `json:"confirmed"`
	// Due is zero while the schedule is off.
	Due time.Time `json:"due,omitzero"`
	// Stale says that every answer warns of the list.
	Stale bool `json:"stale"`
	// Failure says why the last download, at Failed, was not taken.
	Failure string    `json:"failure,omitempty"`
	Failed  time.Time `json:"failed,omitzero"`
	// ShrunkTo is the size of an edition that waits for an operator to accept it.
	ShrunkTo int `json:"shrunk_to,omitempty"`
}

// Describe says how some origins stand at a time.
func Describe(all *stored.Origins, now time.Time) Status {
	status := Status{Period: Period(all.EveryMinutes)}
	for i := range all.Lists {
		status.Lists = append(status.Lists, stateOf(&all.Lists[i], status.Period, now))
	}
	return status
}

func stateOf(origin *stored.Origin, period Period, now time.Time) State {
	state := State{
		Name: origin.Name, Confirmed: origin.Confirmed.Read(), Due: Due(origin, period), Stale: isStale(origin, period, now),
		Failure: origin.Failure, Failed: origin.Failed.Read(), ShrunkTo: origin.ShrunkTo,
	}
	if address, err := download.Parse(origin.URL); err == nil {
		state.From = address.String()
	}
	return state
}

// Of returns the state of a list, or nil if it has no URL.
func (s Status) Of(name string) *State {
	place := slices.IndexFunc(s.Lists, func(list State) bool { return strings.EqualFold(list.Name, name) })
	if place < 0 {
		return nil
	}
	return &s.Lists[place]
}

// Currency says in a sentence when the list was last known to be current.
func (s *State) Currency() string { return "Confirmed current on " + inWords(s.Confirmed) + "." }

// Trouble says in sentences what is wrong, and is empty if nothing is.
func (s *State) Trouble() string {
	var said []string
	if s.Stale {
		said = append(said, "Every answer says that this list may be out of date.")
	}
	if s.Failure != "" {
		said = append(said, "The refresh on "+inWords(s.Failed)+" failed: "+strings.TrimSuffix(s.Failure, ".")+".")
	}
	return strings.Join(said, " ")
}

func inWords(at time.Time) string { return words.Day(at.Local()) + " at " + words.Clock(at.Local()) }
