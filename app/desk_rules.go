package app

import (
	"context"

	"namesake/app/casework/approval"
	"namesake/app/check"
	"namesake/app/check/whynot"
	"namesake/app/train/learn"
	"namesake/matching/marks"
	"namesake/matching/record"
	"namesake/matching/rules"
	"namesake/store"
)

// RuleSet returns the rule set of some options as TOML.
func (d *Desk) RuleSet(ctx context.Context, options check.Options) (string, error) {
	return showRules.Ask(ctx, d, options)
}

var showRules = declare(
	UseCase{
		Route: "POST /v1/rules/show", Summary: "Fetch a rule set as TOML",
		Roles: readers, Limits: batchLimits, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, options check.Options) (string, error) {
		matcher, err := o.checker.Matcher(ctx, options)
		if err != nil {
			return "", err
		}
		return matcher.Scorer().Rules().TOML(), nil
	})

// TestRules counts a rule set's errors on questions whose answers are known.
func (d *Desk) TestRules(
	ctx context.Context, questions []learn.Question, options check.Options,
) (*marks.Report, error) {
	return testRules.Ask(ctx, d, examRequest{Questions: questions, Options: options})
}

// examRequest holds questions whose answers are known, and the name for a rule set that is fitted to them.
type examRequest struct {
	Name      string           `json:"name,omitempty"`
	Questions []learn.Question `json:"questions,omitempty"`
	check.Options
}

var testRules = declare(
	UseCase{
		Route: "POST /v1/rules/test", Summary: "Count a rule set's errors",
		Roles: operators, Limits: wholeStoreLimits, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, request examRequest) (*marks.Report, error) {
		matcher, err := o.checker.Matcher(ctx, request.Options)
		if err != nil {
			return nil, err
		}
		report, err := learn.Mark(ctx, o.store, matcher, request.Questions)
		if err != nil {
			return nil, err
		}
		return report, o.keepTest(ctx, request, matcher.Scorer().Rules(), report.All)
	})

// keepTest marks the rules in use on the same questions, and keeps both counts for whoever may be asked to approve.
func (o *Opened) keepTest(ctx context.Context, request examRequest, tested *rules.Set, tally marks.Tally) error {
	// With aliases of its own, a test says nothing of what the rules alone would do.
	if len(request.Aliases) > 0 || tally.Applicants == 0 || o.answering() == ReplicaStore {
		return nil
	}
	if shared, err := approval.IsShared(ctx, o.store); err != nil || !shared {
		return err
	}
	inUse, err := o.checker.Matcher(ctx, check.Options{})
	if err != nil || inUse.Scorer().Rules().TOML() == tested.TOML() {
		return err
	}
	report, err := learn.Mark(ctx, o.store, inUse, request.Questions)
	if err != nil {
		return err
	}
	return approval.KeepTest(ctx, o.store, tested, inUse.Scorer().Rules(), tally, report.All)
}

// TrainRules fits a rule set to the store and returns it as TOML, under a new name. Questions are optional.
func (d *Desk) TrainRules(
	ctx context.Context, name string, questions []learn.Question, options check.Options,
) (string, error) {
	return trainRules.Ask(ctx, d, examRequest{Name: name, Questions: questions, Options: options})
}

var trainRules = declare(
	UseCase{
		Route: "POST /v1/rules/train", Summary: "Fit a rule set to the store",
		Roles: operators, Limits: wholeStoreLimits, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, request examRequest) (string, error) {
		matcher, err := o.checker.Matcher(ctx, request.Options)
		if err != nil {
			return "", err
		}
		training := learn.Training{
			Start: matcher.Scorer().Rules().Clone(), Aliases: request.Aliases, Questions: request.Questions,
		}
		training.Start.Name = request.Name
		fitted, err := learn.TrainWithDecisions(ctx, o.store, training, matcher.Names())
		if err != nil {
			return "", err
		}
		return fitted.TOML(), nil
	})

// UseRules makes a rule set, given as in check.Options, the store's own. Other desks follow within a second.
// It fails with approval.ErrWaiting where that needs a second person.
func (d *Desk) UseRules(ctx context.Context, nameOrText string) error {
	return UseRules.do(ctx, d, textRequest{nameOrText})
}

// UseRules is the use case of [Desk.UseRules].
var UseRules = declareAction(
	UseCase{
		Route: "POST /v1/rules/use", Summary: "Make a rule set the store's own",
		Roles: operators, NeedsStoreItself: true,
	},
	func(ctx context.Context, o *Opened, request textRequest) error {
		return o.useRules(ctx, request.Text)
	})

func (o *Opened) useRules(ctx context.Context, nameOrText string) error {
	return o.checker.UseRulesIf(ctx, nameOrText, o.permitRules(ctx))
}

func (o *Opened) permitRules(ctx context.Context) check.PermitRules {
	return func(nameOrText string, next, inUse *rules.Set, version store.Version) error {
		draft := approval.RulesDraft(o.store, next, inUse, version)
		if rules.IsBuiltin(nameOrText) {
			draft.Builtin = nameOrText
		}
		return approval.Require(ctx, o.store, draft)
	}
}

// OwnRules names the store's rule set, and the one that can be put back.
func (d *Desk) OwnRules(ctx context.Context) (check.OwnRules, error) {
	return ownRules.Ask(ctx, d, None{})
}

var ownRules = declare(
	UseCase{
		Route: "GET /v1/rules", Summary: "Name the rules in use, and those that can be put back",
		Roles: operators, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, _ None) (check.OwnRules, error) { return o.checker.OwnRules(ctx) })

// PutRulesBack returns to the rules that were in use before, and names them. It fails with check.ErrNoEarlierRules if
// that has just been done, and with approval.ErrWaiting where it needs a second person.
func (d *Desk) PutRulesBack(ctx context.Context) (check.OwnRules, error) {
	return putRulesBack.Ask(ctx, d, None{})
}

var putRulesBack = declare(
	UseCase{
		Route: "POST /v1/rules/undo", Summary: "Put back the rules that were in use before",
		Roles: operators, NeedsStoreItself: true, Unmasked: true,
	},
	func(ctx context.Context, o *Opened, _ None) (check.OwnRules, error) {
		return o.checker.PutRulesBack(ctx, o.permitRules(ctx))
	})

// WhyNot checks an applicant, and names the step at which a record failed to match. It is no application.
func (d *Desk) WhyNot(
	ctx context.Context, applicant record.Applicant, ref record.Ref, options check.Options,
) (whynot.Finding, error) {
	return askWhyNot.Ask(ctx, d, check.WhyNotRequest{Applicant: applicant, Record: ref, Options: options})
}

var askWhyNot = declare(
	UseCase{
		Route: "POST /v1/why-not", Summary: "Name the step at which a record failed to match",
		Roles: investigators, Limits: batchLimits,
	},
	func(ctx context.Context, o *Opened, request check.WhyNotRequest) (whynot.Finding, error) {
		return o.checker.WhyNot(ctx, &request)
	})
