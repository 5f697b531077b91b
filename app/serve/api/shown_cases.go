package api

import (
	"slices"

	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check/whynot"
	"namesake/app/files/lists"
	"namesake/app/logs/inquiry"
	"namesake/app/people/links"
	"namesake/app/people/rings"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/risk"
)

// casework returns what a member's investigator or examiner is shown of a result, if it is one of case work.
func (v view) casework(result any) (shown any, isNamed bool) {
	if v.Role != access.Investigator && v.Role != access.Examiner {
		return nil, false
	}
	switch whole := result.(type) {
	case queue.Page:
		return casePage(&whole), true
	case *queue.Case:
		return new(whole.ShownToBank()), v.Reaches(whole.Bank)
	case *dossier.Dossier:
		return v.dossier(whole), whole.Member == v.Bank
	case decision.Decision:
		return whole.ShownTo(v.Bank), v.Reaches(whole.Bank) || whole.Inquiry == "" && whole.IsAboutOnly(v.Bank)
	case links.Graph:
		return whole, whole.Member == v.Bank
	case whynot.Finding:
		if whole.Candidate != nil {
			whole.Candidate = new(v.ownCandidate(whole.Candidate))
		}
		return whole, true
	// The desk made these from the bank's own records and applications alone. The text is a revealed tax ID,
	// or a rule set.
	case links.Found, []*rings.Ring, string:
		return whole, true
	}
	return nil, false
}

func casePage(whole *queue.Page) queue.Page {
	page := queue.Page{
		Cases: each(whole.Cases, (*queue.Case).ShownToBank), Total: whole.Total, Banks: whole.Banks,
		ReadOnly: whole.ReadOnly, MoreMayReopen: whole.MoreMayReopen,
	}
	if len(whole.Troubles) > 0 {
		page.Troubles = []string{alertsAreBehind}
	}
	return page
}

// dossier has the applications, ring and versions that the desk found among the bank's own.
func (v view) dossier(whole *dossier.Dossier) *dossier.Dossier {
	file := &dossier.Dossier{
		Member: whole.Member, Outcomes: whole.Outcomes, Correction: whole.Correction, Gone: whole.Gone,
		Record: whole.Record, Identity: whole.Identity, Applications: whole.Applications, Linked: whole.Linked,
		MoreLinked: whole.MoreLinked, Ring: whole.Ring, Effects: whole.Effects, Versions: whole.Versions,
		Masked: whole.Masked,
	}
	if whole.Case != nil {
		file.Case = new(whole.Case.ShownToBank())
	}
	if whole.Inquiry != nil {
		file.Inquiry, file.Now = v.ownInquiry(whole.Inquiry), v.answerInFile(&whole.Now, v.pooledCandidate)
	} else {
		file.Now = v.ownAnswer(&whole.Now)
	}
	for i := range whole.Decisions {
		file.Decisions = append(file.Decisions, whole.Decisions[i].ShownTo(v.Bank))
	}
	for _, party := range whole.Parties {
		file.Parties = append(file.Parties, v.dossier(party))
	}
	return file
}

func (v view) ownInquiry(whole *inquiry.Inquiry) *inquiry.Inquiry {
	in := v.inquiry(whole)
	in.Answer = v.answerInFile(&whole.Answer, v.pooledCandidate)
	return in
}

// answerInFile is an officer's answer with fuller candidates, and with the entries of public lists.
func (v view) answerInFile(whole *answer.Answer, candidate func(*answer.Candidate) answer.Candidate) answer.Answer {
	a := v.answer(whole)
	a.Candidates = each(whole.Candidates, candidate)
	a.Watchlist.Hits, a.Watchlist.Cleared = v.publicHits(whole.Watchlist.Hits), v.publicHits(whole.Watchlist.Cleared)
	for i, list := range whole.Watchlist.Lists {
		if lists.IsPublicEntry(list.Name + "/") {
			a.Watchlist.Lists[i] = list
		}
	}
	return a
}

// ownAnswer is one that was worked out from the bank's own records alone, so its reasons may quote them.
func (v view) ownAnswer(whole *answer.Answer) answer.Answer {
	a := v.answerInFile(whole, v.ownCandidate)
	for i, flag := range whole.Flags {
		if flag.Code != risk.WatchlistHit {
			a.Flags[i].Reason = flag.Reason
		}
	}
	return a
}

// pooledCandidate is an officer's, with the bank's own records whole and their values beside the applicant's.
// It looks the same whether or not other banks have records of the person too.
func (v view) pooledCandidate(whole *answer.Candidate) answer.Candidate {
	c := v.candidate(whole)
	c.Records = v.ownRecords(whole.Records)
	if len(c.Records) > 0 {
		c.Name, c.Decision = c.Records[0].Title(), v.ownRuling(whole.Decision)
	}
	for i := range c.Fields {
		c.Fields[i].OnFile = whole.Fields[i].OwnValue
	}
	return c
}

// ownCandidate is one that was scored from the bank's own records alone.
func (v view) ownCandidate(whole *answer.Candidate) answer.Candidate {
	if slices.ContainsFunc(whole.Records, func(r answer.Record) bool { return !v.Reaches(r.Source) }) {
		return v.pooledCandidate(whole)
	}
	return *whole
}

// ownRecords leaves out each one's score, to which other banks' records add.
func (v view) ownRecords(all []answer.Record) []answer.Record {
	own := []answer.Record{}
	for i := range all {
		if r := &all[i]; v.Reaches(r.Source) {
			own = append(own, answer.Record{Record: r.Record, Dispute: v.ruling(r.Dispute)})
		}
	}
	return own
}

func (v view) publicHits(all []answer.Hit) (public []answer.Hit) {
	for _, hit := range all {
		if lists.IsPublicEntry(hit.EntryID) {
			hit.Decision = v.ruling(hit.Decision)
			public = append(public, hit)
		}
	}
	return public
}

// ownRuling is nil unless the bank made it.
func (v view) ownRuling(whole *answer.DecisionSummary) *answer.DecisionSummary {
	if whole == nil || !v.Reaches(whole.Bank) {
		return nil
	}
	return whole
}

// ruling names who made it only if they are the bank's.
func (v view) ruling(whole *answer.DecisionSummary) *answer.DecisionSummary {
	if whole == nil || v.Reaches(whole.Bank) {
		return whole
	}
	return &answer.DecisionSummary{
		ID: whole.ID, Ruling: whole.Ruling, By: access.Staff, At: whole.At, Statement: whole.Statement,
	}
}
