package answer

import (
	"cmp"
	"slices"

	"namesake/matching/words"
)

// EachParty returns the answers of an application's parties, which for one applicant is the answer itself.
func (a *Answer) EachParty() []*Answer {
	if len(a.Parties) == 0 {
		return []*Answer{a}
	}
	all := make([]*Answer, len(a.Parties))
	for i := range a.Parties {
		all[i] = &a.Parties[i]
	}
	return all
}

// Who names a party and their role: "Ana Ruiz (joint holder)".
func (a *Answer) Who() string {
	switch {
	case a.Name == "" && a.Role == "":
		return "one party"
	case a.Name == "":
		return "the " + a.Role.Noun()
	case a.Role == "":
		return a.Name
	}
	return a.Name + " (" + a.Role.Noun() + ")"
}

// Standing says in a word or two how a party came out, for a list of parties.
func (a *Answer) Standing() string {
	switch {
	case a.Error != "":
		return "Not checked"
	case a.WasCleared() && len(a.Gaps) == 0:
		return "Cleared"
	case a.Risk == None:
		return cmp.Or(a.Pending(), "No flags")
	case a.Risk == Hold:
		return "Hold"
	case a.Risk == Unknown:
		return "Risk unknown"
	}
	return words.Capital(string(a.Risk)) + " risk"
}

// PartyNames lists some parties' names, or the first two and how many more there are.
func PartyNames(names []string) string {
	const mostNamed = 3
	named := words.Present(names...)
	if len(named) > mostNamed || len(named) < len(names) {
		named = slices.Clip(named[:min(len(named), mostNamed-1)])
		named = append(named, words.Number(len(names)-len(named))+" more")
	}
	return words.List(named)
}

// WorstParty returns the place of the party that was checked and came out worst, or of the first among equals.
func WorstParty(parties []Answer) (place int) {
	for i := range parties {
		if parties[i].compareConcern(&parties[place]) > 0 {
			place = i
		}
	}
	return place
}

// LeadParty returns the place of the party to attend to first. That is the worst, except that an identity to confirm
// or a check to complete comes before a low flag.
func LeadParty(parties []Answer) int {
	place := WorstParty(parties)
	worst := &parties[place]
	if worst.ClosedCase != nil || worst.worstFlag().Rank() > Low.Rank() {
		return place
	}
	for i := range parties {
		if party := &parties[i]; party.Error == "" && slices.Compare(party.needs(), parties[place].needs()) > 0 {
			place = i
		}
	}
	return place
}

// needs ranks what is left to do for a party, the most pressing first.
func (a *Answer) needs() []int {
	count := map[bool]int{true: 1}
	return []int{count[a.Risk != None && a.Risk != Low], count[a.Verdict == Review], min(len(a.Gaps), 1)}
}

// compareConcern puts an unknown risk just under a high one, which it may turn out to be.
func (a *Answer) compareConcern(other *Answer) int {
	order := []Risk{None, Low, Medium, Unknown, High, Hold}
	return cmp.Or(
		cmp.Compare(slices.Index(order, a.Risk), slices.Index(order, other.Risk)),
		cmp.Compare(a.worstFlag().Rank(), other.worstFlag().Rank()),
		cmp.Compare(min(len(a.Pending()), 1), min(len(other.Pending()), 1)),
	)
}

func (a *Answer) worstFlag() Risk {
	if len(a.Flags) == 0 {
		return None
	}
	return a.Flags[0].Level
}
