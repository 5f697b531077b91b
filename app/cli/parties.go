package cli

import (
	"cmp"
	"fmt"
	"strings"

	"namesake/app/casework/dossier"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/words"
)

// application adds the answer to an application, given its parties' forms. For one party it is page.answer.
func (p *page) application(parties []record.Applicant, whole *answer.Answer) *page {
	if len(whole.Parties) == 0 {
		return p.answer(&parties[0], whole)
	}
	p.allParties(whole)
	for i := range whole.Parties {
		p.partyHeading(whole, i).answer(&parties[i], &whole.Parties[i])
	}
	return p
}

// dossier adds a subject's answer and applications, or those of every party.
func (p *page) dossier(file *dossier.Dossier, asSeen bool) *page {
	if len(file.Parties) == 0 {
		p.paragraph(0, bold, file.Name())
		if file.Now.Error == "" {
			p.paragraph(0, plain, file.Particulars(""))
		}
		return p.findings(file.Answer(asSeen)).applications(file)
	}
	whole := file.WholeAnswer(asSeen)
	p.allParties(whole)
	for i, party := range file.Parties {
		p.partyHeading(whole, i).dossier(party, asSeen)
	}
	return p
}

// allParties adds an application's one risk and next step, and a line for each party.
func (p *page) allParties(whole *answer.Answer) {
	p.paragraph(0, bold, words.Join(words.Labelled("Application", whole.ApplicationID), whole.Name))
	standing := p.paint(bold, p.paint(riskColor(whole), whole.Standing()))
	p.line(standing, "   ", words.Number(len(whole.Parties)), " parties")
	p.paragraph(0, plain, cmp.Or(whole.Error, whole.NextStep))
	p.line()
	for _, party := range whole.EachParty() {
		const roleWidth = 14
		p.line("  ", cell(cmp.Or(party.Name, "No name"), nameWidth), " ", cell(party.Role.Noun(), roleWidth), " ",
			p.paint(riskColor(party), party.Standing()))
	}
}

func (p *page) partyHeading(whole *answer.Answer, place int) *page {
	p.line()
	p.heading(fmt.Sprintf("Party %d of %d", place+1, len(whole.Parties)))
	return p
}

// summaries is page.summary for an application. Several parties have a line for the whole, and then one each.
func (p *page) summaries(parties []record.Applicant, whole *answer.Answer) {
	if len(whole.Parties) == 0 {
		p.summary(&parties[0], whole)
		return
	}
	count := record.Identity{Names: []record.Name{{Full: words.Number(len(parties)) + " parties"}}}
	all := answer.Answer{
		ApplicantID: whole.ApplicationID, Error: whole.Error, Verdict: whole.Verdict, Risk: whole.Risk,
		Flags: whole.Flags, Gaps: whole.Gaps, Parties: whole.Parties,
	}
	p.summary(&record.Applicant{Identity: count}, &all)
	for i, party := range whole.Parties {
		party.ApplicantID = "↳ " + strings.Fields(party.Role.Noun() + " party")[0]
		p.summary(&parties[i], &party)
	}
}
