// Package evidence writes a check, a whole case or a ring as a PDF. An investigator's opens with a summary, and goes
// on to what was seen at the time of the check. The arithmetic comes last.
package evidence

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"namesake/app/casework/dossier"
	"namesake/app/files/export"
	"namesake/app/logs/inquiry"
	"namesake/app/people/links"
	"namesake/matching/answer"
	"namesake/matching/describe"
	"namesake/matching/mask"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

const timeLayout = "Jan 2, 2006, 3:04 PM MST"

// Desk is what a PDF asks of a store. An officer's asks for no links.
type Desk interface {
	AuditExport(ctx context.Context, subject, detail string) error
	Links(ctx context.Context, subject dossier.Subject, expand []string) (links.Graph, error)
}

// OfCheck returns the dossier of an officer's result, which holds the check and nothing else.
func OfCheck(in *inquiry.Inquiry) *dossier.Dossier {
	return dossier.OfApplication(in)
}

// Save audits the export, and writes the PDF to a file that only its owner can read.
// Fonts are TrueType files to try before the system's, for scripts that the built-in font lacks.
func Save(ctx context.Context, desk Desk, path string, d *dossier.Dossier, fonts ...[]byte) error {
	graph, err := linksOf(ctx, desk, d)
	if err != nil {
		return err
	}
	var document bytes.Buffer
	if err := write(&document, d, graph, fonts); err != nil {
		return err
	}
	if err := desk.AuditExport(ctx, d.ID(), "A PDF on "+titleOf(d)); err != nil {
		return err
	}
	return export.SaveFile(path, func(out io.Writer) error {
		_, err := document.WriteTo(out)
		return err
	})
}

// FileName suggests a name for the PDF of the case or inquiry with an ID, which holds no personal value.
// The time keeps a check's PDF apart from its case's, and one record's from another's.
func FileName(id string) string {
	const keptOfID = 8
	now := time.Now().Format("2006-01-02-150405")
	endOfID := id[max(0, len(id)-keptOfID):]
	return strings.Join(words.Present("namesake", now, endOfID), "-") + ".pdf"
}

func write(out io.Writer, d *dossier.Dossier, graph links.Graph, fonts [][]byte) error {
	d = mask.Value(d) // the caller's dossier may have been revealed
	s, err := newSheet(fonts)
	if err != nil {
		return err
	}
	kind := kindOf(d)
	s.PDF.SetTitle("Namesake evidence", false)
	number := ""
	if d.Case != nil {
		number = " " + answer.CaseNumber(d.Case.ID)
	}
	s.Row(
		cell(0, "NAMESAKE · "+strings.ToUpper(kind)+number, label.In(accent)),
		cell(250, "Printed "+time.Now().Format(timeLayout), small.Right()),
	)
	s.text(titleOf(d), title)
	s.Rule(ink, 1.2)
	s.Y += 4
	if isOfficers(d) {
		s.outcome(d.Inquiry)
	} else {
		s.opening(d, graph)
	}
	switch {
	case d.IsRing():
		s.ring(d.Ring)
	case len(d.Parties) > 0:
		s.parties(d)
	default:
		s.check(d, false)
	}
	if !isOfficers(d) {
		s.casework(d)
	}
	s.appendix()
	return s.finish(out, words.Join(kind+" "+d.ID(), "Confidential: holds personal data"))
}

// opening is all that most readers need.
func (s *sheet) opening(d *dossier.Dossier, graph links.Graph) {
	s.summary(d)
	s.totals(d)
	if d.IsRing() {
		s.ringGraph(d.Ring)
		return
	}
	s.links(d, graph)
	s.Need(160) // so that the verdict stays with its circumstances
	if d.Inquiry == nil {
		s.section("Checked today")
	} else {
		s.section("The check, as it was seen")
	}
}

func kindOf(d *dossier.Dossier) string {
	switch {
	case d.IsRing():
		return "Ring"
	case d.Case != nil:
		return "Case"
	case d.Inquiry != nil:
		return "Check"
	}
	return "Record"
}

func titleOf(d *dossier.Dossier) string {
	if d.IsRing() {
		return d.Ring.Title()
	}
	return d.Title()
}

// outcome says what the bank did, if it has said.
func (s *sheet) outcome(in *inquiry.Inquiry) {
	if in == nil || in.Outcome == "" {
		return
	}
	recorded := ""
	if !in.OutcomeAt.IsZero() {
		recorded = "Recorded " + words.JoinWith(" by ", in.OutcomeAt.Local().Format(timeLayout), in.OutcomeBy)
	}
	s.Row(cell(0, "Outcome: "+in.Outcome.String(), lead), cell(300, recorded, body.Right()))
}

// check adds one applicant. The case is left to whoever writes the application, if they are one of several parties.
func (s *sheet) check(d *dossier.Dossier, isParty bool) {
	seen := &d.Now
	if d.Inquiry != nil {
		seen = &d.Inquiry.Answer
	}
	if isOfficers(d) {
		seen = withoutRelatives(seen, &d.Identity)
	}
	s.verdict(seen, isParty)
	s.circumstances(d)
	whose := "Applicant"
	if d.InquiryID() == "" {
		whose = "Record " + d.Record.String()
	}
	s.identity(whose, &d.Identity, seen.OtherProblems())
	if d.Inquiry != nil {
		s.fact("Document expires", normalise.ShownDay(d.Inquiry.Applicant.DocumentExpires, d.Inquiry.Applicant.DayFirst))
	}
	s.flags(seen)
	s.watchlist(seen)
	shown, others := describe.People(seen)
	if !isOfficers(d) {
		shown = append(shown, others...)
	}
	s.candidates(shown)
	s.applications(d)
	s.keepForAppendix(d.Name(), seen.Watchlist.Hits, shown)
}

// isOfficers is true of an officer's result, which has the check and nothing else.
func isOfficers(d *dossier.Dossier) bool { return d.Now.Verdict == "" }

func riskColour(level answer.Risk) colour {
	switch level {
	case answer.Hold, answer.High:
		return red
	case answer.Low:
		return muted
	case answer.None:
		return green
	}
	return amber
}

func (s *sheet) verdict(a *answer.Answer, isParty bool) {
	risk, riskInk := a.Standing(), standingColour(a)
	verdict := "Verdict: " + words.Phrase(a.Verdict)
	if a.Pending() != "" && a.Risk == answer.None {
		verdict += "; no flags so far"
	}
	s.Row(cell(96, risk, lead.In(riskInk)), cell(0, verdict, lead))
	s.fact("Found", words.JoinWith(" ", describe.Headline(a)+".", describe.Age(a)))
	step := describe.NextStep(a)
	if !isParty {
		step = words.JoinWith(" ", step, describe.Case(a))
	}
	s.fact("Next step", step)
	for _, gap := range a.Gaps {
		s.fact(gap.Code.Label(), gap.Reason)
	}
}

func (s *sheet) circumstances(d *dossier.Dossier) {
	if d.Case != nil {
		s.fact("Case", d.Case.Standing())
	}
	if r := d.Ring; r != nil {
		s.fact("In a ring", words.Join(r.Title(), r.Standing(), words.Labelled("case", r.Case)))
		s.Row(cell(96, "", quiet), cell(0, r.Reason, body))
	}
	in := d.Inquiry
	if in == nil {
		s.fact("Note", d.WhatIsGone())
		s.fact("Rule set", d.Now.Rules)
		return
	}
	applied := words.Join(in.At.Format(timeLayout), in.Bank, in.Branch)
	if in.Kind == inquiry.Practice {
		applied = "No: this was a practice check"
	}
	s.fact("Applied", applied)
	s.fact("Purpose", words.Capital(in.Purpose.Phrase()))
	s.fact("Checked", in.Recorded.Format(timeLayout)+" by "+in.Officer)
	asOf := words.Day(in.AsOf)
	s.fact("Rule set", fmt.Sprintf("Scored by the rules named “%s”, in the version that an auditor can identify as %s. "+
		"History was judged as of %s.", in.Answer.Rules, in.Fingerprint, asOf))
	s.fact("Inquiry", in.ID)
	if d.Now.Verdict != "" {
		s.fact("Today", fmt.Sprintf("Checked again under any decisions: verdict %s, risk %s. "+
			"The rest is as it was seen at the time.", words.Phrase(d.Now.Verdict), d.Now.Risk))
	}
}

func (s *sheet) identity(name string, id *record.Identity, problems []record.Problem) {
	s.section(name)
	for _, fact := range normalise.ShownIdentity(id).Facts() {
		s.fact(fact.Label, strings.Join(fact.Values, "; "))
	}
	for _, problem := range problems {
		s.fact("Not read", words.Phrase(problem.Column)+": "+problem.Cause)
	}
}

func (s *sheet) flags(a *answer.Answer) {
	const mostNamed = 12
	s.section("Flags")
	if len(a.Flags) == 0 {
		s.text("None.", body)
	}
	asks := describe.Asks(a)
	for i, flag := range a.Flags {
		why := words.JoinWith(" ", flag.Reason.String(), asks[i])
		if len(flag.Records) > 0 {
			why += " Records: " + joined(flag.Records[:min(len(flag.Records), mostNamed)])
		}
		if more := len(flag.Records) - mostNamed; more > 0 {
			why += fmt.Sprintf(" and %d more", more)
		}
		s.Row(
			cell(44, string(flag.Level), strong.In(riskColour(flag.Level))),
			cell(100, words.Phrase(flag.Code), strong),
			cell(0, why, body),
		)
	}
	s.fact(describe.SayTitle, describe.Say(a))
}

func (s *sheet) watchlist(a *answer.Answer) {
	s.section("Watchlist")
	s.text(a.ScreeningSummary(), body)
	for _, hit := range a.Watchlist.Hits {
		s.Row(cell(0, hit.Name, strong), cell(80, fmt.Sprintf("%.2f", hit.Score), strong.Right()))
		s.text(hit.Listing(), quiet)
		s.fields(hit.Breakdown())
		s.text(hit.Remarks, small)
	}
}

func (s *sheet) record(r *answer.Record) {
	shown := normalise.ShownRecord(&r.Record)
	account := words.Present(words.Labelled("account", r.Account.ID), shown.Account.History(), words.Phrase(r.Alert))
	parts := slices.Concat(shown.Who(), r.Details(), account)
	if r.Dispute != nil {
		parts = append(parts, "DISPUTED, as marked by "+r.Dispute.By+" on "+r.Dispute.Day())
	}
	s.Row(cell(110, r.Ref().String(), label), cell(0, strings.Join(parts, " · "), small.In(ink)))
}

// applications adds the subject's own, and other people's that are linked to them.
func (s *sheet) applications(d *dossier.Dossier) {
	if len(d.Applications) > 0 {
		s.section("Applications")
	}
	for _, a := range d.Applications {
		s.Row(cell(135, a.At.Format(timeLayout), quiet),
			cell(0, cmp.Or(words.Join(a.Bank, a.Branch), "No bank named"), body))
	}
	if len(d.Linked) > 0 {
		s.section("Linked applications")
	}
	for _, a := range d.Linked {
		s.Row(cell(135, a.At.Format(timeLayout), quiet), cell(130, a.Name, body), cell(90, a.Bank, body),
			cell(0, "Same "+a.Shares, body))
	}
	if d.MoreLinked {
		s.text(dossier.MoreLinkedNote, quiet)
	}
}

func joined[T fmt.Stringer](values []T) string {
	texts := make([]string, len(values))
	for i, value := range values {
		texts[i] = value.String()
	}
	return strings.Join(texts, "; ")
}
