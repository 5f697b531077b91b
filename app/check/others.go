package check

import (
	"context"
	"slices"

	"namesake/app/casework/finding"
	"namesake/app/casework/recall"
	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/risk"
	"namesake/store"
)

// Each round follows a chain of shared contacts one step, and costs a look at the store.
const mostChainRounds = 5

// unlogged returns the applications that gave any of some values, and that the store does not have yet.
type unlogged func(values []keys.Key) []*recall.Application

// judgeAgainstOthers gives an answer the flags that follow from other applications and from findings, in place of any
// that it had. It reports whether one of them is new or worse, and is at least medium.
func (a *applicant) judgeAgainstOthers(
	ctx context.Context, s *store.Store, result *answer.Answer, inBatch unlogged,
) (worse bool, _ error) {
	if err := a.followValues(ctx, s, inBatch); err != nil {
		return false, err
	}
	evidence := a.evidence()
	judgment := evidence.Judge()
	flags, lowered := evidence.Soften(result.Flags)
	a.ties = judgment.Ties
	if !lowered {
		a.ties = append(a.ties, a.tiesToClosures...)
	}
	isJudged := func(f answer.Flag) bool { return slices.Contains(fraud.Codes, f.Code) }
	if len(judgment.Flags) == 0 && !lowered && !slices.ContainsFunc(result.Flags, isJudged) {
		return false, nil
	}
	for _, flag := range judgment.Flags {
		worse = worse || flag.Level != answer.Low && !wasTold(result, &flag)
	}
	result.Flags = append(slices.DeleteFunc(slices.Clone(flags), isJudged), judgment.Flags...)
	risk.Conclude(result)
	return worse, nil
}

// followValues gathers the applications and findings that the form's contacts lead to, and that theirs do.
func (a *applicant) followValues(ctx context.Context, s *store.Store, inBatch unlogged) error {
	for range mostChainRounds {
		if err := a.readFindings(ctx, s); err != nil {
			return err
		}
		wanted := slices.DeleteFunc(a.evidence().ValuesToFollow(), func(value keys.Key) bool {
			return slices.Contains(a.followed, value)
		})
		if len(wanted) == 0 {
			return nil
		}
		a.followed = append(a.followed, wanted...)
		found, err := recall.Find(ctx, s, recall.Query{Values: wanted})
		if err != nil {
			return err
		}
		a.admitFound(&found)
		if inBatch != nil {
			a.admit(inBatch(wanted)...)
		}
	}
	return a.readFindings(ctx, s)
}

func (a *applicant) readFindings(ctx context.Context, s *store.Store) error {
	unread := a.findingRefs[a.findingsRead:]
	a.findingsRead = len(a.findingRefs)
	findings, err := finding.Read(ctx, s, unread)
	a.findings = append(a.findings, findings...)
	return err
}

func (a *applicant) admitFound(found *recall.Found) {
	a.admit(a.withoutMistakes(found.Applications)...)
	for _, ref := range found.Findings {
		if !slices.Contains(a.findingRefs, ref) {
			a.findingRefs = append(a.findingRefs, ref)
		}
	}
}

// admit adds some applications to those that this one is compared with, each once.
func (a *applicant) admit(applications ...*recall.Application) {
	for _, other := range applications {
		if _, known := a.isOwn[other.Inquiry]; known {
			continue
		}
		if a.isOwn == nil {
			a.isOwn = map[string]bool{}
		}
		a.isOwn[other.Inquiry] = a.made(other)
		if !a.isFellows(other) {
			a.compared = append(a.compared, other)
		}
	}
}

func (a *applicant) isThis(other *recall.Application) bool { return other.Inquiry == a.this.Inquiry }

func (a *applicant) evidence() *fraud.Evidence {
	e := &fraud.Evidence{This: &a.this.Application, OtherTaxIDs: a.otherTaxIDs, Comparer: &a.comparer, Scorer: a.scorer}
	for _, other := range a.compared {
		switch {
		case a.isThis(other) || a.disregards != nil && a.disregards(other):
		case a.isOwn[other.Inquiry]:
			e.Own = append(e.Own, &other.Application)
		default:
			e.Others = append(e.Others, &other.Application)
		}
	}
	// What was found of this very application is in its case, and is no further evidence against it.
	e.Findings = slices.DeleteFunc(slices.Clone(a.findings), func(f *fraud.Finding) bool {
		return f.Inquiry != "" && f.Inquiry == a.this.Inquiry
	})
	return e
}

// tiesToClosures returns a tie for each contact that is on file, where the applicant is flagged for giving that of
// someone closed for fraud. Other applications that give it then fall into one ring with this one.
func tiesToClosures(t *identify.Trace, this *fraud.Application) (ties []fraud.Tie) {
	isFlagged := func(f answer.Flag) bool { return f.Code == risk.FraudLinkedContact && f.Level == answer.High }
	if !slices.ContainsFunc(t.Answer.Flags, isFlagged) {
		return nil
	}
	for _, contact := range recall.Contacts(this.Form) {
		isOnFile := slices.ContainsFunc(t.Records, func(r *group.Reading) bool { return keys.Holds(&r.Read, contact) })
		if isOnFile && !this.Standing.Owns(contact) {
			ties = append(ties, fraud.Tie{Value: contact, Applications: []*fraud.Application{this}})
		}
	}
	return ties
}
