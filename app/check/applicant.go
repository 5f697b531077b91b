package check

import (
	"slices"

	"namesake/app/casework/recall"
	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/rules"
	"namesake/matching/score"
)

// Two forms that matched one person are that person's, however little they share. So many records tell.
const recordsRemembered = 3

// applicant is what it takes to tell an applicant's other applications from other people's.
type applicant struct {
	this     recall.Application
	form     *normalise.Identity
	keys     []keys.Key
	comparer compare.Comparer
	scorer   *score.Scorer
	// found is what was under the applicant's keys, and own the applications in it that are the applicant's.
	found recall.Found
	own   []*recall.Application
}

// newApplicant takes a finished check, the keys of its form, and what was found under them.
func newApplicant(matcher *identify.Matcher, t *identify.Trace, formKeys []keys.Key, found recall.Found) *applicant {
	a := &applicant{form: &t.Applicant.Read, keys: formKeys, comparer: t.Comparer, scorer: matcher.Scorer(), found: found}
	a.this.Identity = t.Applicant.Written.Identity
	if people := t.Answer.Candidates; len(people) > 0 && people[0].Verdict == answer.Match {
		for i := range min(len(people[0].Records), recordsRemembered) {
			ref := people[0].Records[i].Ref()
			a.this.Records = append(a.this.Records, ref)
			a.keys = append(a.keys, recall.RecordKey(ref))
		}
	}
	for _, other := range found.Applications {
		if a.made(other, nil) {
			a.own = append(a.own, other)
		}
	}
	return a
}

// foundElsewhere returns the applications at other banks that were found for the form, whoever made them.
func (a *applicant) foundElsewhere(bank string) []*recall.Application {
	here := risk.Occasion{Bank: bank}
	return slices.DeleteFunc(slices.Clone(a.found.Applications), func(other *recall.Application) bool {
		return other.BankKey() == here.BankKey()
	})
}

// made reports whether an application is this applicant's. Its form is read here unless it is given.
func (a *applicant) made(other *recall.Application, form *normalise.Identity) bool {
	if slices.ContainsFunc(other.Records, func(ref record.Ref) bool { return slices.Contains(a.this.Records, ref) }) {
		return true
	}
	if form == nil {
		form = new(normalise.Of(&other.Identity))
	}
	c := a.comparer.Identities(a.form, form)
	return a.scorer.Verdict(a.scorer.Judge(&c, a.comparer.Census.Records)) == answer.Match
}

// judge adds to an answer the velocity of an application, given the applicant's own in the store and
// some more that came before it. It returns the flag's level, if it raised one.
func (a *applicant) judge(result *answer.Answer, this *risk.Occasion, earlier []*recall.Application) answer.Risk {
	if a.found.Incomplete {
		risk.AddCaveat(result, answer.VelocityIncomplete,
			"Velocity and decisions may be incomplete: there are too many applications like this one to read.")
	}
	flag := a.velocity(this, slices.Concat(a.own, earlier), this.MayFollow)
	if flag == nil {
		return ""
	}
	showVelocity(result, flag)
	return flag.Level
}

// velocity judges an application by those of some others that count.
func (a *applicant) velocity(
	this *risk.Occasion, others []*recall.Application, counts func(*risk.Occasion) bool,
) *answer.Flag {
	var counted []*risk.Occasion
	for _, other := range others {
		if counts(&other.Occasion) {
			counted = append(counted, &other.Occasion)
		}
	}
	return risk.VelocityFlag(this, counted, a.limits())
}

func (a *applicant) limits() *rules.Flags { return &a.scorer.Rules().Flags }

// showVelocity makes a flag the answer's one velocity flag.
func showVelocity(result *answer.Answer, flag *answer.Flag) {
	others := slices.DeleteFunc(result.Flags, func(f answer.Flag) bool { return f.Code == risk.Velocity })
	others = append(others, *flag)
	result.Flags = others
	risk.Conclude(result)
}
