package app

import (
	"context"

	"namesake/app/casework/decision"
	"namesake/app/check/whynot"
	"namesake/app/train/learn"
	"namesake/matching/marks"
	"namesake/matching/record"
)

// Rules shows, marks, fits and uses rule sets, and says why one lost a record. A method takes the rule set and aliases of its options.
type Rules interface {
	// RuleSet returns the rule set as TOML.
	RuleSet(ctx context.Context, options CheckOptions) (string, error)
	// TestRules counts the rule set's errors on questions whose answers are known.
	TestRules(ctx context.Context, questions []learn.Question, options CheckOptions) (*marks.Report, error)
	// TrainRules fits the rule set to the store and returns it as TOML, under a new name. Questions are optional.
	TrainRules(ctx context.Context, name string, questions []learn.Question, options CheckOptions) (string, error)
	// WhyNot checks an applicant, and names the step at which a record failed to match. It is no application.
	WhyNot(ctx context.Context, applicant record.Applicant, ref record.Ref, options CheckOptions) (whynot.Finding, error)
	// UseRules makes a rule set, given as in CheckOptions.Rules, the store's own. Other desks follow within a second.
	UseRules(ctx context.Context, nameOrText string) error
}

// RuleSet implements Rules.
func (d *desk) RuleSet(ctx context.Context, options CheckOptions) (string, error) {
	matcher, err := d.matcher(ctx, options)
	if err != nil {
		return "", err
	}
	return matcher.Scorer().Rules().TOML(), nil
}

// TestRules implements Rules.
func (d *desk) TestRules(ctx context.Context, questions []learn.Question, options CheckOptions) (*marks.Report, error) {
	matcher, err := d.matcher(ctx, options)
	if err != nil {
		return nil, err
	}
	return learn.Mark(ctx, d.store, matcher, questions)
}

// TrainRules implements Rules.
func (d *desk) TrainRules(ctx context.Context, name string, questions []learn.Question, options CheckOptions) (string, error) {
	matcher, err := d.matcher(ctx, options)
	if err != nil {
		return "", err
	}
	start := matcher.Scorer().Rules().Clone()
	start.Name = name
	if err := start.Validate(); err != nil {
		return "", err
	}
	known, err := decision.Pairs(ctx, d.store, matcher.Names())
	if err != nil {
		return "", err
	}
	fitted, err := learn.Train(ctx, d.store, learn.Training{Start: start, Aliases: options.Aliases, Questions: questions, Known: known})
	if err != nil {
		return "", err
	}
	return fitted.TOML(), nil
}
