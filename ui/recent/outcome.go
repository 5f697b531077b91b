package recent

import (
	"context"

	"namesake/app/logs/inquiry"
	"namesake/ui/kit"
	"namesake/ui/look"
	"namesake/ui/result"
	"namesake/ui/session"
)

var outcomeMeanings = map[inquiry.Outcome]string{
	inquiry.Opened:    "The bank opened the account.",
	inquiry.Declined:  "The bank said no.",
	inquiry.Withdrawn: "The applicant left, or no longer wants the account.",
	inquiry.InError:   "This check should not have been made. For a typo, use Correct.",
}

func outcomeSign(outcome inquiry.Outcome) result.Sign {
	switch outcome {
	case inquiry.Opened:
		return result.Sign{Word: outcome.String(), Icon: look.IconDone, Tone: look.Good}
	case inquiry.Declined:
		return result.Sign{Word: outcome.String(), Icon: look.IconStop, Tone: look.Caution}
	}
	return result.Sign{Word: outcome.String(), Icon: look.IconDifferent, Tone: look.Neutral}
}

// AskOutcome asks what the bank did with an application, and records it. It then calls done.
func AskOutcome(s *session.Session, inquiryID string, done func(inquiry.Outcome)) {
	var options []kit.Option
	for _, outcome := range inquiry.Outcomes {
		record := func() { recordOutcome(s, inquiryID, outcome, done) }
		options = append(options, kit.Option{Name: outcome.String(), Effect: outcomeMeanings[outcome], Do: record})
	}
	kit.Choose("What did the bank do?", "Choose one, or press its number. You can change it later.", options)
}

func recordOutcome(s *session.Session, id string, outcome inquiry.Outcome, done func(inquiry.Outcome)) {
	session.Run(s, new(session.Job), func(ctx context.Context, desk screenDesk) (inquiry.OutcomeReport, error) {
		return desk.RecordOutcome(ctx, id, outcome)
	}, func(_ inquiry.OutcomeReport, err error) {
		if err != nil {
			kit.Dialog("The outcome was not recorded", kit.DialogWidth, kit.Failure("Not done", err))
			return
		}
		done(outcome)
	})
}
