package links

import (
	"slices"

	"namesake/app/casework/recall"
	"namesake/app/check"
	"namesake/matching/answer"
	"namesake/matching/group"
	"namesake/matching/record"
	"namesake/matching/risk"
)

// person is a customer, an applicant or both, and the worst that is known of them.
type person struct {
	// readings are their records, and forms what their applications gave, each once.
	readings, forms []*group.Reading
	applications    []*recall.Application
	// alike are the applications that their check took for theirs, oldest first. A ruling may say otherwise.
	alike []*recall.Application
	risk  answer.Risk
	why   string
}

// These flags say something of a person, and not of their neighbors or their form.
var ownHistory = []string{
	risk.WatchlistHit, risk.Deceased, risk.FraudAlert, risk.Freeze,
	risk.FraudClosure, risk.UnpaidClosure, risk.MultipleTaxIDs,
}

// matched returns the person whom a check matched, who has no records if it matched nobody.
func matched(examined *check.Examination) *person {
	p, t := &person{risk: answer.None, alike: examined.Applications()}, examined.Trace
	if len(t.People) > 0 && t.People[0].Verdict == answer.Match {
		for _, member := range t.People[0].Members {
			p.readings = append(p.readings, t.Records[member.Record])
		}
	}
	for _, flag := range t.Answer.Flags {
		if flag.Code == risk.WatchlistHit && examined.Matcher.Bank() != "" { // The list may be another bank's own.
			flag.Reason = flag.Reason.Withheld()
		}
		if flag.Confirmed && slices.Contains(ownHistory, flag.Code) {
			p.raise(flag.Level, flag.Reason.String())
		}
	}
	return p
}

// raise keeps the first reason that is given for the worst level.
func (p *person) raise(level answer.Risk, why string) {
	if level.Rank() > p.risk.Rank() {
		p.risk, p.why = level, why
	}
}

func (p *person) addApplication(a *recall.Application) {
	if !slices.ContainsFunc(p.applications, func(known *recall.Application) bool { return known.Inquiry == a.Inquiry }) {
		p.applications = append(p.applications, a)
	}
}

// applied returns the person's latest inquiry, and how many times they have applied: once for each bank and day.
func (p *person) applied() (inquiry string, times int) {
	if len(p.applications) == 0 {
		return "", 0
	}
	bankDays := map[string]bool{}
	for _, a := range p.applications {
		bankDays[a.BankDay()] = true
	}
	return slices.MinFunc(p.applications, latestFirst).Inquiry, len(bankDays)
}

func (p *person) formsAndRecords() []*group.Reading { return slices.Concat(p.forms, p.readings) }

// key is the same whichever of a person's records or applications they were found by.
func (p *person) key() string {
	switch {
	case len(p.readings) > 0:
		return slices.MinFunc(p.readings, (*group.Reading).Compare).Written.Ref().String()
	case len(p.alike) > 0:
		return p.alike[0].Inquiry
	}
	return formID(&p.forms[0].Read).form
}

func (p *person) name() string {
	for _, reading := range slices.Concat(p.readings, p.forms) {
		if title := reading.Written.Title(); title != "" {
			return title
		}
	}
	return "No name on file"
}

func (p *person) node(id string) Node {
	node := Node{ID: id, Kind: Other, Label: p.name(), Risk: p.risk, Reason: p.why, Records: p.refs()}
	node.Inquiry, node.Applications = p.applied()
	if len(p.readings) == 0 {
		node.Kind = Applicant
	}
	return node
}

func (p *person) refs() []record.Ref {
	refs := make([]record.Ref, len(p.readings))
	for i, reading := range p.readings {
		refs[i] = reading.Written.Ref()
	}
	return refs
}
