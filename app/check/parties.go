package check

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"namesake/app/casework/recall"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
)

// Each party to an application is a row and an inquiry of its own, so whatever is known of one applicant holds for
// each. This file joins them into one answer, and partycase.go into one case.

// Applications returns the places of each application's parties. There is one answer for each, in this order.
func (r *Request) Applications() [][]int {
	if !r.Together || len(r.Applicants) == 0 {
		return record.Applications(r.Applicants)
	}
	all := make([]int, len(r.Applicants))
	for i := range all {
		all[i] = i
	}
	return [][]int{all}
}

// AnswersByApplicant returns each applicant's own answer from those to the request, or nil if it has none.
func (r *Request) AnswersByApplicant(answers []answer.Answer) []*answer.Answer {
	if len(answers) == 0 {
		return nil
	}
	own := make([]*answer.Answer, len(r.Applicants))
	for i, places := range r.Applications() {
		for j, party := range answers[i].EachParty() {
			own[places[j]] = party
		}
	}
	return own
}

// joinParties sorts the rows into applications.
func (b *batch) joinParties(request *Request) {
	for _, places := range request.Applications() {
		parties := make([]*row, len(places))
		for i, place := range places {
			parties[i] = &b.rows[place]
		}
		b.applications = append(b.applications, parties)
		if len(parties) > 1 {
			b.join(parties)
		}
	}
}

// join gives an application's parties one key, one bank, and the branch and time that any of them gives.
func (b *batch) join(parties []*row) {
	first, named := parties[0], parties[0]
	var branch, appliedAt string
	for _, r := range parties {
		if named.Applicant.Bank == "" && r.Applicant.Bank != "" {
			named = r
		}
		branch, appliedAt = cmp.Or(branch, r.Applicant.Branch), cmp.Or(appliedAt, r.Applicant.AppliedAt)
	}
	refusal := refusalOf(parties, named.Applicant.Bank)
	for i, r := range parties {
		r.parties, r.this.Joint = parties, first.id.String()
		r.Bank, r.Branch = named.Bank, cmp.Or(r.Applicant.Branch, branch, named.Branch)
		r.Applicant.AppliedAt = cmp.Or(r.Applicant.AppliedAt, appliedAt)
		r.Answer.Error = refusal
		if i > 0 {
			r.keyed, r.id = first.keyed, b.store.IDOf("party", first.id.String(), strconv.Itoa(i))
		}
	}
}

func refusalOf(parties []*row, bank string) string {
	if len(parties) > record.MostParties {
		return fmt.Sprintf("an application may have at most %d parties, and this one has %d",
			record.MostParties, len(parties))
	}
	isElsewhere := func(r *row) bool { return r.Applicant.Bank != "" && !strings.EqualFold(r.Applicant.Bank, bank) }
	if slices.ContainsFunc(parties, isElsewhere) {
		return "the parties to one application name different banks"
	}
	return ""
}

// readPartlyLogged looks again for the parties that were not in the log where others were, since a repeat may have been
// logging them meanwhile. Any that is still missing was not in the application that first had the key.
func (b *batch) readPartlyLogged(ctx context.Context) error {
	for i := range b.rows {
		r := &b.rows[i]
		if !r.isFresh() || !slices.ContainsFunc(r.parties, func(party *row) bool { return party.logged }) {
			continue
		}
		if err := b.readLogged(ctx, r); err != nil {
			return err
		}
		if !r.logged {
			return ErrKeyReused
		}
	}
	return nil
}

// withFellows returns the rows that are logged together with one, itself included.
func (r *row) withFellows() []*row {
	if r.parties == nil {
		return []*row{r}
	}
	return slices.DeleteFunc(slices.Clone(r.parties), func(party *row) bool { return !party.isFresh() })
}

// answered returns those of an application's parties whose answers rest on what is on file.
func answered(parties []*row) []*row {
	return slices.DeleteFunc(slices.Clone(parties), func(r *row) bool { return !r.isFresh() || r.withheld })
}

// meetParties has a row meet its application's other parties.
func (r *row) meetParties() {
	var fellows []*recall.Application
	for _, party := range answered(r.parties) {
		if party != r {
			fellows = append(fellows, &party.this)
		}
	}
	r.meetFellows(&r.Answer, fellows)
}

// MeetParties has whoever was examined meet the other parties to their logged application, if it had any.
func (c *Checker) MeetParties(ctx context.Context, e *Examination, logged *inquiry.Inquiry) error {
	parties, err := inquiry.OfParties(ctx, c.store, logged)
	if err != nil || e.Trace.Answer.Error != "" {
		return err
	}
	var fellows []*recall.Application
	for _, in := range parties {
		if in != nil && in != logged {
			fellows = append(fellows, applicationOf(in))
		}
	}
	e.applicant.meetFellows(&e.Trace.Answer, fellows)
	return nil
}

func applicationOf(in *inquiry.Inquiry) *recall.Application {
	return &recall.Application{Application: fraud.Application{
		Occasion: risk.Occasion{At: in.At, Day: in.At.Format(time.DateOnly), Bank: in.Bank}, Inquiry: in.ID,
		Identity: in.Applicant.Identity, Form: new(normalise.Of(&in.Applicant.Identity)),
	}}
}

// meetFellows compares the applicant with those who applied with them, and takes them out of the other evidence.
func (a *applicant) meetFellows(result *answer.Answer, fellows []*recall.Application) {
	if len(fellows) == 0 {
		return
	}
	a.fellows = fellows
	a.compared = slices.DeleteFunc(a.compared, a.isFellows)
	evidence, listedTwice := a.evidence(), false
	for _, fellow := range fellows {
		flags, repeated := evidence.JudgeFellow(&fellow.Application)
		result.Flags, listedTwice = append(result.Flags, flags...), listedTwice || repeated
	}
	if listedTwice {
		const reason = "Another party to this application seems to be the same person or company."
		result.Gaps = append(result.Gaps, answer.Gap{Code: answer.PartyRepeated, Reason: reason})
	}
	risk.Conclude(result)
}

// isFellows reports whether an application is another party's part in this one, or another check of that.
func (a *applicant) isFellows(other *recall.Application) bool {
	evidence := fraud.Evidence{Comparer: &a.comparer, Scorer: a.scorer}
	return !a.isThis(other) && slices.ContainsFunc(a.fellows, func(fellow *recall.Application) bool {
		isSameDay := fellow.Repeats(&other.Occasion)
		return other.Inquiry == fellow.Inquiry || isSameDay && evidence.MayBeBy(&fellow.Application, &other.Application)
	})
}

// listOf returns an application's parties as each of their inquiries lists them, and those inquiries.
func listOf(parties []*row) (listed []inquiry.Party, own []*inquiry.Inquiry) {
	listed, own = make([]inquiry.Party, len(parties)), make([]*inquiry.Inquiry, len(parties))
	for i, r := range parties {
		listed[i] = inquiry.Party{
			InquiryID: r.ID, Error: r.Answer.Error, ApplicantID: r.Applicant.ID, Role: r.Applicant.Role,
			Name: record.Masked(r.Applicant.Title()),
		}
		if r.Answer.Error == "" {
			own[i] = &r.Inquiry
		}
	}
	return listed, own
}

// answerOf returns an application's one answer.
func answerOf(parties []*row) answer.Answer {
	if len(parties) == 1 {
		return parties[0].Answer
	}
	listed, own := listOf(parties)
	answers := make([]answer.Answer, len(parties))
	for i, r := range parties {
		answers[i] = listed[i].Answer(own[i])
		answers[i].ApplicationID, answers[i].Problems = r.Applicant.ApplicationID, r.Answer.Problems
	}
	return risk.OfParties(answers)
}
