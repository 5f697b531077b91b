package dossier

import (
	"cmp"
	"context"
	"slices"
	"time"

	"namesake/app/casework/recall"
	"namesake/app/check"
	"namesake/app/people/links"
	"namesake/matching/words"
)

// ApplicationLine is a time that the subject asked to open an account, within the last year.
type ApplicationLine struct {
	At      time.Time `json:"at"`
	Bank    string    `json:"bank,omitempty"`
	Branch  string    `json:"branch,omitempty"`
	Inquiry string    `json:"inquiry_id"`
}

// LinkedApplication is someone else's application, and what it shares with the subject.
type LinkedApplication struct {
	ApplicationLine
	Name string `json:"name"`
	// Shares names the values in words, such as "phone and email".
	Shares string `json:"shares"`
}

// MoreLinkedNote is what to say of a dossier that has MoreLinked.
const MoreLinkedNote = "More applications gave one of these than can be listed."

func lineOf(a *recall.Application) ApplicationLine {
	return ApplicationLine{At: a.At, Bank: a.Bank, Branch: a.Branch, Inquiry: a.Inquiry}
}

// addApplications lists the subject's own applications, and other people's that are linked to them.
func (in Investigator) addApplications(ctx context.Context, file *Dossier, examined *check.Examination) error {
	linked, more, err := links.NewFinder(in.Store, in.Checker, examined.Matcher).Linked(ctx, examined)
	if err != nil {
		return err
	}
	file.MoreLinked = more
	for _, a := range linked {
		var nouns []string
		for _, kind := range a.Shares {
			nouns = append(nouns, kind.Noun())
		}
		file.Linked = append(file.Linked, LinkedApplication{
			ApplicationLine: lineOf(a.Application), Name: cmp.Or(a.Identity.Title(), "No name"), Shares: words.List(nouns),
		})
	}
	for _, a := range examined.Applications() {
		// An impostor's application is like its victim's own, until a ruling parts them.
		isAnothers := slices.ContainsFunc(linked, func(other links.Linked) bool { return other.Inquiry == a.Inquiry })
		if !isAnothers {
			file.Applications = append(file.Applications, lineOf(a))
		}
	}
	return nil
}
