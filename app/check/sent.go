package check

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"namesake/app/casework/queue"
	"namesake/app/casework/recall"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/record"
	"namesake/store"
	"namesake/store/parallel"
)

// JudgeSent judges the applications that a replica has just sent, now that they are beside every other desk's.
// It opens a case for each that missed a flag, whichever desk answered it.
func JudgeSent(ctx context.Context, cluster *store.Store, notes []store.Note) error {
	c := New(cluster, nil)
	var sent []*recall.Application
	wasSent := map[string]bool{}
	for i := range notes {
		application, err := recall.ApplicationIn(&notes[i])
		if err != nil {
			return err
		}
		if application != nil {
			sent, wasSent[application.Inquiry] = append(sent, application), true
		}
	}
	missed, late := make([][]missedFlag, len(sent)), make([][]queue.LateFlag, len(sent))
	err := parallel.Each(ctx, len(sent), func(ctx context.Context, i int) error {
		examined, err := c.examineSent(ctx, sent[i])
		if examined == nil || err != nil {
			return err
		}
		missed[i] = examined.applicant.missedSince(sent[i])
		// The replica has compared its own applications with each other already.
		examined.applicant.disregards = func(other *recall.Application) bool {
			return wasSent[other.Inquiry] && other.Checked.After(sent[i].Checked)
		}
		late[i], err = c.missedAgainstOthers(ctx, examined, sent[i])
		return err
	})
	if err != nil {
		return err
	}
	if err := queue.AddLateFlags(ctx, cluster, slices.Concat(late...)); err != nil {
		return err
	}
	return openCases(ctx, cluster, slices.Concat(missed...))
}

// examineSent returns nil for an application that shares nothing with any other. Most are such, and need no check.
func (c *Checker) examineSent(ctx context.Context, sent *recall.Application) (*Examination, error) {
	query := recall.QueryFor(sent.Form, sent.OwnKeys())
	query.Known = []string{sent.NoteName()}
	found, err := recall.Find(ctx, c.store, query)
	if len(found.Applications)+len(found.Findings) == 0 || err != nil {
		return nil, err
	}
	matcher, err := c.Matcher(ctx, Options{})
	if err != nil {
		return nil, err
	}
	applicant := &record.Applicant{ID: sent.ApplicantID, Identity: sent.Identity, Bank: sent.Bank}
	examined, err := c.ExamineSubject(ctx, matcher, Subject{Applicant: applicant, Inquiry: sent.Inquiry})
	if err != nil || examined.Trace.Answer.Error != "" {
		return nil, err
	}
	return examined, nil
}

// missedAgainstOthers returns the high and hold flags that other people's applications would have given one.
func (c *Checker) missedAgainstOthers(
	ctx context.Context, examined *Examination, sent *recall.Application,
) (late []queue.LateFlag, _ error) {
	ties, err := c.JudgeApplication(ctx, examined, sent.Occasion)
	if err != nil {
		return nil, err
	}
	for _, flag := range examined.Trace.Answer.Flags {
		if !slices.Contains(fraud.Codes, flag.Code) || flag.Level.Rank() < answer.High.Rank() {
			continue
		}
		in, err := inquiry.Get(ctx, c.store, sent.Inquiry)
		if errors.Is(err, inquiry.ErrUnknown) { // it is past keeping
			return nil, nil
		}
		if err != nil {
			return nil, err
		}
		if !wasTold(&in.Answer, &flag) {
			late = append(late, queue.LateFlag{
				Case: cmp.Or(sent.Case, in.ApplicationInquiry()), Inquiry: in, Flag: flag, Ties: queue.TiesOf(ties),
			})
		}
	}
	return late, nil
}
