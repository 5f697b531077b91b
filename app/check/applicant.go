package check

import (
	"slices"
	"time"

	"namesake/app/casework/recall"
	"namesake/app/check/identify"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/fraud"
	"namesake/matching/keys"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/rules"
	"namesake/matching/score"
)

// Two forms that matched one person are that person's, however little they share. So many records tell.
const recordsRemembered = 3

// applicant is what it takes to tell an applicant's other applications from other people's, and to judge by both.
type applicant struct {
	this     recall.Application
	comparer compare.Comparer
	scorer   *score.Scorer
	// keys find the applicant's other applications.
	keys []keys.Key
	// found is what was under the applicant's keys, and own the applications in it that are the applicant's.
	found recall.Found
	own   []*recall.Application

	// compared are all the applications that have come to light, and isOwn says of each inquiry whose it is.
	compared []*recall.Application
	isOwn    map[string]bool
	// disregards, if set, leaves some of them out of the evidence.
	disregards  func(*recall.Application) bool
	otherTaxIDs []keys.Key
	// fellows are the application's other parties, who are no evidence against this one.
	fellows []*recall.Application
	// isMistake, if set, tells the applications that this one is about to replace, which count for nothing.
	isMistake func(*recall.Application) bool
	// followed are the values under which applications have been sought.
	followed []keys.Key
	// findings are those that stand of the first findingsRead of findingRefs.
	findings     []*fraud.Finding
	findingRefs  []recall.FindingRef
	findingsRead int
	// ties go into the check's case. They include tiesToClosures.
	ties, tiesToClosures []fraud.Tie
}

// meet takes a finished check, the keys of its form, and what was found for it. An applicant must not be copied after.
func (a *applicant) meet(
	matcher *identify.Matcher, t *identify.Trace, asOf time.Time, formKeys []keys.Key, found recall.Found,
) {
	found.Applications = a.withoutMistakes(found.Applications)
	a.keys, a.comparer, a.scorer, a.found = formKeys, t.Comparer, matcher.Scorer(), found
	a.this.Identity, a.this.Form = t.Applicant.Written.Identity, &t.Applicant.Read
	facts := matcher.Facts(t, asOf)
	a.this.ApplicantID, a.this.Standing, a.otherTaxIDs = t.Answer.ApplicantID, facts.Standing(), facts.OtherTaxIDs()
	if people := t.Answer.Candidates; len(people) > 0 && people[0].Verdict == answer.Match {
		for i := range min(len(people[0].Records), recordsRemembered) {
			ref := people[0].Records[i].Ref()
			a.this.Records = append(a.this.Records, ref)
			a.keys = append(a.keys, recall.RecordKey(ref))
		}
	}
	a.followed, a.tiesToClosures = recall.Contacts(a.this.Form), tiesToClosures(t, &a.this.Application)
	a.admitFound(&found)
	for _, other := range found.Applications {
		if a.isOwn[other.Inquiry] {
			a.own = append(a.own, other)
		}
	}
}

func (a *applicant) withoutMistakes(found []*recall.Application) []*recall.Application {
	if a.isMistake == nil {
		return found
	}
	return slices.DeleteFunc(slices.Clone(found), a.isMistake)
}

// foundElsewhere returns the applications at other banks that were found for the form, whoever made them.
func (a *applicant) foundElsewhere(bank string) []*recall.Application {
	here := risk.Occasion{Bank: bank}
	return slices.DeleteFunc(slices.Clone(a.found.Applications), func(other *recall.Application) bool {
		return other.BankKey() == here.BankKey()
	})
}

// made reports whether an application is this applicant's.
func (a *applicant) made(other *recall.Application) bool {
	if slices.ContainsFunc(other.Records, func(ref record.Ref) bool { return slices.Contains(a.this.Records, ref) }) {
		return true
	}
	c := a.comparer.Identities(a.this.Form, other.Form)
	return a.scorer.Verdict(a.scorer.Judge(&c, a.comparer.Census.Records)) == answer.Match
}

// judgeVelocity adds to an answer the velocity of an application, given the applicant's own in the store and
// some more that came before it. It returns the flag's level, if it raised one.
func (a *applicant) judgeVelocity(result *answer.Answer, earlier []*recall.Application) answer.Risk {
	if a.found.Incomplete {
		risk.AddCaveat(result, answer.VelocityIncomplete,
			"Some earlier applications and decisions may be missing, since too many applications are like this one.")
	}
	flag := a.velocity(&a.this.Occasion, slices.Concat(a.own, earlier), a.this.MayFollow)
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
		if counts(&other.Occasion) && !a.this.MayBeImpostors(&other.Application) {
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
