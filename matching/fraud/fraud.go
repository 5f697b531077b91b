// Package fraud compares an application with other applications, and with what investigators have found.
//
// A stolen or invented identity looks clean by itself. What a fraudster can't cheaply replace is the phone, mailbox or
// number that he must control, so each flag here asks who else has given one, how recently, and whether anything
// innocent explains it.
package fraud

import (
	"slices"
	"strings"
	"time"

	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/keys"
	"namesake/matching/normalise"
	"namesake/matching/reason"
	"namesake/matching/record"
	"namesake/matching/risk"
	"namesake/matching/rules"
	"namesake/matching/score"
	"namesake/matching/words"
)

// The codes of the flags.
const (
	ReusedID        = "reused_id"
	ChangingTaxID   = "changing_tax_id"
	SharedContact   = "shared_contact"
	ConfirmedFraud  = "confirmed_fraud"
	IdentityMisused = "identity_misused"
)

// Codes lists the flags that Judge raises.
var Codes = []string{ReusedID, ChangingTaxID, SharedContact, ConfirmedFraud, IdentityMisused}

// Application is a form, and what the records said for it when it was checked.
type Application struct {
	risk.Occasion
	Inquiry, ApplicantID string
	// Case is the ID of the case that the check needed, if any.
	Case string
	// Joint is the same for the parties to one application, and is empty for someone who applied alone.
	Joint    string
	Identity record.Identity
	// Form is how Identity reads.
	Form     *normalise.Identity `stored:"derived"`
	Standing risk.Standing
}

// Evidence is an application and all that it is compared with.
type Evidence struct {
	This *Application
	// Own are the applicant's other applications. Others are anyone else's, and may have nothing to do with this one.
	Own, Others []*Application
	Findings    []*Finding
	// OtherTaxIDs are those on the applicant's records that the form does not give.
	OtherTaxIDs []keys.Key
	Comparer    *compare.Comparer
	Scorer      *score.Scorer
}

// Judgment is what follows from some evidence.
type Judgment struct {
	// Flags have each code at most once.
	Flags []answer.Flag
	// Ties are what the high and hold flags rest on.
	Ties []Tie
}

// Tie is what joins some applications to a fraud.
type Tie struct {
	// Value is the number or the contact that they share. It is OneIdentity where they share a name and birth date.
	Value keys.Key
	// Applications may lack the one that was judged, if the tie is further along a chain.
	Applications []*Application
}

// OneIdentity is the value of a tie among applications in one name.
var OneIdentity = keys.Key{Kind: keys.Name}

// Judge raises the flags that follow from the evidence.
func (e *Evidence) Judge() (j Judgment) {
	if len(e.Own)+len(e.Others)+len(e.Findings) == 0 {
		return j
	}
	e.judgeFindings(&j)
	e.judgeReusedNumbers(&j)
	e.judgeChangingTaxID(&j)
	e.judgeContacts(&j)
	return j
}

// raise keeps the worst level of a code, and the first few things that are said at that level.
func (j *Judgment) raise(code string, level answer.Risk, why ...reason.Phrase) {
	const mostPhrases = 3
	raised := answer.Flag{Code: code, Level: level, Confirmed: true, Reason: why}
	place := slices.IndexFunc(j.Flags, func(f answer.Flag) bool { return f.Code == code })
	if place < 0 {
		j.Flags = append(j.Flags, raised)
		return
	}
	flag := &j.Flags[place]
	if level.Rank() > flag.Level.Rank() {
		*flag = raised
	} else if level == flag.Level {
		isSaid := slices.ContainsFunc(flag.Reason, func(said reason.Phrase) bool { return absorbs(said, why[0]) })
		if !isSaid && len(flag.Reason) < mostPhrases {
			flag.Reason = append(flag.Reason, why...)
		}
	}
}

// absorbs reports whether one phrase says what another would, and may change it so that it does: "this phone" becomes
// "this phone and email". A phrase's one typed argument is its noun.
func absorbs(said, next reason.Phrase) bool {
	if said.Code != next.Code {
		return false
	}
	noun := slices.IndexFunc(said.Args, func(arg reason.Arg) bool { return !arg.OnFile })
	if noun < 0 || strings.Contains(said.Args[noun].Text, next.Args[noun].Text) {
		return true
	}
	if !slices.Equal(said.Args[:noun], next.Args[:noun]) || !slices.Equal(said.Args[noun+1:], next.Args[noun+1:]) {
		return false
	}
	said.Args[noun].Text = strings.Replace(said.Args[noun].Text, " and ", ", ", 1) + " and " + next.Args[noun].Text
	return true
}

func (j *Judgment) tie(value keys.Key, applications ...*Application) {
	j.Ties = append(j.Ties, Tie{value, applications})
}

func (e *Evidence) limits() *rules.Flags { return &e.Scorer.Rules().Flags }

// isWithin allows for either coming first, since a file need not be in time order.
func (e *Evidence) isWithin(days int, other *Application) bool {
	window := time.Duration(days) * 24 * time.Hour
	return e.This.Within(window, &other.Occasion) && other.Within(window, &e.This.Occasion)
}

// holding returns those of some applications that gave a value within so many days.
func (e *Evidence) holding(value keys.Key, days int, among []*Application) []*Application {
	return where(among, func(a *Application) bool { return keys.Holds(a.Form, value) && e.isWithin(days, a) })
}

func (e *Evidence) verdict(c *compare.Comparison) answer.Verdict {
	return e.Scorer.Verdict(e.Scorer.Judge(c, e.Comparer.Census.Records))
}

func where(all []*Application, fits func(*Application) bool) (found []*Application) {
	for _, a := range all {
		if fits(a) {
			found = append(found, a)
		}
	}
	return found
}

func formsOf(all []*Application) []*normalise.Identity {
	forms := make([]*normalise.Identity, len(all))
	for i, a := range all {
		forms[i] = a.Form
	}
	return forms
}

func inTimeOrder(a, b *Application) int { return a.Compare(&b.Occasion) }

// dayOf is on file, since an officer may not learn when someone applied at another bank.
func dayOf(a *Application) reason.Arg { return reason.OnFile(words.Day(a.At)) }

func firstDay(all []*Application) reason.Arg { return dayOf(slices.MinFunc(all, inTimeOrder)) }

func lastDay(all []*Application) reason.Arg { return dayOf(slices.MaxFunc(all, inTimeOrder)) }
