package api

import (
	"math"
	"slices"

	"namesake/app"
	"namesake/app/casework/approval"
	"namesake/app/casework/colleague"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/check/recent"
	"namesake/app/insights"
	"namesake/app/insights/report"
	"namesake/app/logs/inquiry"
	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/app/people"
	"namesake/app/people/alerts"
	"namesake/app/people/screening"
	"namesake/app/rights/adverse"
	"namesake/app/rights/dispute"
	"namesake/app/serve/access"
	"namesake/app/serve/webhooks"
	"namesake/matching/answer"
	"namesake/matching/record"
)

// Shown returns as much of a result as a grant's holder may see. Every result passes through it.
//
// For a role that may not see everything it builds a new value from the parts that are named here, so a
// field that is added to an answer stays hidden, and a new kind of result is refused, until someone names it.
func Shown(grant *access.Grant, result any) (any, error) {
	if grant.SeesAll() {
		return result, nil
	}
	v := view{grant}
	if shown, isNamed := v.casework(result); isNamed {
		return shown, nil
	}
	switch whole := result.(type) {
	case app.None, inquiry.OutcomeReport:
		return whole, nil
	case adverse.Notices: // They hold only what the bank itself gave.
		return whole, nil
	case *answer.Answer:
		return new(v.answer(whole)), nil
	case check.Answers:
		return check.Answers{Answers: each(whole.Answers, v.answer)}, nil
	case *inquiry.Inquiry:
		return v.inquiry(whole), nil
	case []colleague.Colleague: // The desk lists only the bank's own.
		return whole, nil
	case queue.Referral:
		return referral(&whole), nil
	case []queue.Referral:
		return each(whole, referral), nil
	case approval.Proposal:
		return ownProposal(&whole), nil
	case []approval.Proposal:
		return each(whole, ownProposal), nil
	case report.Report:
		return managerReport(whole), nil
	case insights.Overview, insights.Table: // The desk has already kept these to the bank's own checks and records.
		return whole, nil
	case alerts.Page:
		return alertPage(&whole), nil
	case dispute.Dispute:
		return ownDispute(&whole), nil
	case []dispute.Dispute:
		return each(whole, ownDispute), nil
	case onfile.PutResult:
		return putResult(&whole), nil
	// The desk has already kept these to the bank's own sources.
	case Loaded, onfile.Begun, onfile.Finished, []loads.Load, onfile.Undone, sources.Sources, onfile.SourceSizes,
		screening.Report, people.Listed, recent.Page:
		return whole, nil
	case onfile.Deleted:
		return onfile.Deleted{Missing: v.own(whole.Missing)}, nil
	case people.ChangePage:
		return people.ChangePage{Changes: v.changes(whole.Changes), Next: whole.Next}, nil
	case app.Status:
		return app.Status{
			Kind: whole.Kind, Records: whole.Records, Estimated: whole.Estimated, Unfilled: whole.Unfilled, LostOn: whole.LostOn,
			Demo: whole.Demo, KeyScheme: whole.KeyScheme, Grant: grant, Webhooks: v.webhooks(whole.Webhooks),
			Watchlists: each(whole.Watchlists, watchlist), WatchlistsDamaged: whole.WatchlistsDamaged,
			StaleWatchlists: whole.StaleWatchlists,
		}, nil
	}
	return v.report(result)
}

type view struct{ *access.Grant }

func each[T any](all []T, shown func(*T) T) []T {
	seen := make([]T, len(all))
	for i := range all {
		seen[i] = shown(&all[i])
	}
	return seen
}

func (v view) answer(a *answer.Answer) answer.Answer {
	gaps, caveats := withoutNames(a)
	return answer.Answer{
		ApplicantID: a.ApplicantID, InquiryID: a.InquiryID, Error: a.Error, Problems: a.Problems, Caveats: caveats,
		Parties: each(a.Parties, v.answer), ApplicationID: a.ApplicationID, Role: a.Role, Name: a.Name,
		ClosedCase: a.ClosedCase, CaseID: a.CaseID, Age: a.Age, IsCompany: a.IsCompany,
		Gaps: gaps, Verdict: a.Verdict, Risk: a.Risk, NextStep: a.NextStep, Rules: a.Rules, Timings: a.Timings,
		Flags: each(a.Flags, v.flag), Candidates: each(a.Candidates, v.candidate),
		Watchlist: watchlistScreening(&a.Watchlist),
	}
}

// watchlistScreening is zero for a row that was not checked, so that its answer has none.
func watchlistScreening(whole *answer.Screening) answer.Screening {
	if whole.Status == "" && whole.Lists == nil {
		return answer.Screening{}
	}
	return answer.Screening{Status: whole.Status, Lists: each(whole.Lists, watchlist)}
}

func (v view) flag(f *answer.Flag) answer.Flag {
	return answer.Flag{
		Code: f.Code, Level: f.Level, Confirmed: f.Confirmed, Reason: f.Reason.Withheld(), Records: v.own(f.Records),
		Ask: f.Ask, Say: f.Say,
	}
}

func (v view) candidate(c *answer.Candidate) answer.Candidate {
	// A finer score, a similarity or a weight would let the values on file be worked out.
	const steps = 1000
	shown := answer.Candidate{
		Verdict: c.Verdict, Score: math.Floor(c.Score*steps) / steps, Unit: c.Unit, Reason: c.Reason.Withheld(),
		Rival: c.Rival, Fields: each(c.Fields, field), Records: []answer.Record{}, Withheld: true,
	}
	for i := range c.Records {
		if r := &c.Records[i]; v.Reaches(r.Source) {
			shown.Records = append(shown.Records, answer.Record{Record: record.Record{Source: r.Source, ID: r.ID}})
		}
	}
	return shown
}

func field(f *answer.Field) answer.Field {
	return answer.Field{Field: f.Field, Applicant: f.Applicant, Level: f.Level}
}

func (v view) own(refs []record.Ref) (own []record.Ref) {
	for _, ref := range refs {
		if v.Reaches(ref.Source) {
			own = append(own, ref)
		}
	}
	return own
}

// changes are those of the bank's own records. That a rival wrote about one of its customers is the rival's business.
func (v view) changes(all []people.Change) []people.Change {
	own := []people.Change{}
	for _, c := range all {
		if v.Reaches(c.Source) {
			affects := append([]record.Ref{}, v.own(c.Affects)...)
			own = append(own, people.Change{Ref: c.Ref, Gone: c.Gone, Affects: affects, Recorded: c.Recorded, Cursor: c.Cursor})
		}
	}
	return own
}

// webhooks tells a monitor what is waiting, but not for whom. One bank learns nothing of another's.
func (v view) webhooks(whole *webhooks.Status) *webhooks.Status {
	if whole == nil || v.Role != access.Monitor || v.Bank != "" {
		return nil
	}
	return &webhooks.Status{Webhooks: whole.Webhooks, Waiting: whole.Waiting, WaitingSince: whole.WaitingSince}
}

// watchlist leaves out the name, since a list may be a bank's own.
func watchlist(w *answer.Watchlist) answer.Watchlist {
	return answer.Watchlist{Name: "a watchlist", Date: w.Date, Entries: w.Entries, Loaded: w.Loaded}
}

// referral leaves out a closing note by the consortium's staff, which may quote another bank.
// What is wanted was written for the officer to read.
func referral(r *queue.Referral) queue.Referral {
	shown := queue.Referral{
		Case: r.Case, Name: r.Name, At: r.At, State: r.State, Outcome: r.Outcome, ClosedAt: r.ClosedAt,
		Automatic: r.Automatic, Wanted: r.Wanted,
	}
	if r.ClosedByMember {
		shown.Message = r.Message
	}
	return shown
}

const alertsAreBehind = "Alerts could not be brought up to date. The service's operator can see why."

// alertPage holds the bank's own alerts, since the desk lists no other. A trouble's cause may name anything on file.
func alertPage(whole *alerts.Page) alerts.Page {
	page := alerts.Page{
		Alerts: each(whole.Alerts, alert), Total: whole.Total, Waiting: whole.Waiting, Caveat: whole.Caveat,
	}
	if len(whole.Troubles) > 0 {
		page.Troubles = []string{alertsAreBehind}
	}
	return page
}

func alert(a *alerts.Alert) alerts.Alert {
	return alerts.Alert{
		ID: a.ID, At: a.At, Bank: a.Bank, Name: a.Name, Case: a.Case, State: a.State, Outcome: a.Outcome,
		Warning: alerts.Warning{Code: a.Code, Level: a.Level, Records: a.Records, Reason: a.Reason, Withdrawn: a.Withdrawn},
	}
}

// inquiry is one of the bank's own, since the desk knows no other.
func (v view) inquiry(in *inquiry.Inquiry) *inquiry.Inquiry {
	return &inquiry.Inquiry{
		FollowUp: in.FollowUp,
		Summary: inquiry.Summary{
			ID: in.ID, At: in.At, Recorded: in.Recorded, Kind: in.Kind, Officer: in.Officer, Bank: in.Bank, Branch: in.Branch,
			Verdict: in.Verdict, Risk: in.Risk, Flags: in.Flags, State: in.State, Timings: in.Timings, PartyOf: in.PartyOf,
			Purpose: in.Purpose,
		},
		Detail: inquiry.Detail{
			Applicant: in.Applicant, Answer: v.answer(&in.Answer), Fingerprint: in.Fingerprint, AsOf: in.AsOf, Case: in.Case,
			Corrects: in.Corrects,
			Parties:  in.Parties,
		},
	}
}

// ownDispute is one of the bank's own, since the desk shows it no other. Its history holds agents' names and notes.
func ownDispute(d *dispute.Dispute) dispute.Dispute {
	return dispute.Dispute{
		ID: d.ID, Record: d.Record, Name: d.Name, State: d.State, Received: d.Received, Due: d.Due, Next: d.Next,
		Overdue: d.Overdue, Reason: d.Reason, Information: d.Information, Statement: d.Statement,
		Corrections: d.Corrections, BankContact: d.BankContact, Deadlines: d.Deadlines,
	}
}

func putResult(whole *onfile.PutResult) onfile.PutResult {
	return onfile.PutResult{
		Load: whole.Load, Counts: whole.Counts, HeldBack: whole.HeldBack, Outcomes: whole.Outcomes,
		Problems: whole.Problems, Refusals: whole.Refusals, Replaced: whole.Replaced,
	}
}

// namelessReasons keep a bank from learning which of the others is late with its files, or what a list is called.
var namelessReasons = map[answer.GapCode]string{
	answer.SourceStale:    "A source has not sent its latest file, so some records may be out of date.",
	answer.WatchlistStale: "A watchlist has not been refreshed in time, so there may be a newer edition.",
}

func withoutNames(a *answer.Answer) (gaps []answer.Gap, caveats []string) {
	gaps, caveats = slices.Clone(a.Gaps), slices.Clone(a.Caveats)
	for i, gap := range gaps {
		reason, hasNames := namelessReasons[gap.Code]
		if !hasNames {
			continue
		}
		gaps[i].Reason = reason
		if place := slices.Index(caveats, gap.Reason); place >= 0 {
			caveats[place] = reason
		}
	}
	return gaps, caveats
}
