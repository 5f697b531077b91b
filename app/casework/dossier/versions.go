package dossier

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"namesake/app/onfile/loads"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/mask"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

// Version is a record as it stood before a load.
type Version struct {
	loads.Version
	// Changes say what the load made of it.
	Changes []Change `json:"changes,omitempty"`
}

// Change is a value before and after a load.
type Change struct {
	What string `json:"what"`
	Was  string `json:"was"`
	Now  string `json:"now"`
}

func (v *Version) step() Step {
	step := Step{At: v.Until, By: v.By, What: "A load changed " + v.Record.Ref().String()}
	var notes []string
	for _, change := range v.Changes {
		notes = append(notes, change.What+" was "+cmp.Or(change.Was, "empty")+", and became "+cmp.Or(change.Now, "empty")+".")
	}
	step.Note = strings.Join(notes, " ")
	if !v.Removed {
		return step
	}
	step.What = "A load removed " + v.Record.Ref().String()
	if v.MovedTo != (record.Ref{}) {
		step.What = v.Record.Ref().String() + " became " + v.MovedTo.String()
		return step
	}
	shown := normalise.ShownRecord(&v.Record)
	step.Note = words.Join(slices.Concat(shown.Who(), shown.Particulars(), []string{shown.Account.History()})...)
	return step
}

// liveVersions leaves out the versions that would have expired by now, which are kept only for an undo.
func (in Investigator) liveVersions(ctx context.Context, refs []record.Ref) ([]loads.Version, error) {
	versions, err := loads.Versions(ctx, in.Store, refs)
	hasExpired := func(v loads.Version) bool { return loads.HasExpired(loads.ExpiryOf(&v.Record)) }
	return slices.DeleteFunc(versions, hasExpired), err
}

// versions returns the latest of the subject's own record, and of the records that may be the subject's.
func (in Investigator) versions(ctx context.Context, file *Dossier) ([]Version, error) {
	const mostRecords, mostVersions = 200, 200
	refs := []record.Ref{file.Record}
	for _, candidate := range file.Now.Candidates {
		if candidate.Verdict != answer.Match && candidate.Verdict != answer.Review {
			continue
		}
		for i := range candidate.Records {
			refs = append(refs, candidate.Records[i].Ref())
		}
	}
	grant := access.From(ctx)
	refs = slices.DeleteFunc(refs, func(ref record.Ref) bool { return !grant.Reaches(ref.Source) })
	refs = refs[:min(len(refs), mostRecords)]
	earlier, err := in.liveVersions(ctx, refs)
	if len(earlier) == 0 || err != nil {
		return nil, err
	}
	earlier = earlier[max(0, len(earlier)-mostVersions):]
	records, err := in.Store.Get(ctx, refs)
	if err != nil {
		return nil, err
	}
	next := map[record.Ref]*record.Record{}
	for i, ref := range refs {
		next[ref] = mask.Value(records[i])
	}
	versions := make([]Version, len(earlier))
	for i, one := range slices.Backward(earlier) {
		versions[i].Version = mask.Value(one)
		if !grant.Reaches(one.MovedTo.Source) {
			versions[i].MovedTo = record.Ref{}
		}
		was := &versions[i].Record
		now := next[was.Ref()]
		if one.Removed {
			now = next[one.MovedTo]
		}
		if now != nil {
			versions[i].Changes = changesBetween(was, now)
		}
		next[was.Ref()] = was
	}
	return versions, nil
}

func changesBetween(was, now *record.Record) (changes []Change) {
	add := func(what, was, now string) {
		if was != now {
			changes = append(changes, Change{what, was, now})
		}
	}
	later := now.Facts()
	for i, fact := range was.Facts() {
		add("The "+fact.Noun, words.List(fact.Values), words.List(later[i].Values))
	}
	add("The account number", was.Account.ID, now.Account.ID)
	add("The account", was.Account.History(), now.Account.History())
	add("The alert", words.Phrase(was.Alert), words.Phrase(now.Alert))
	add("The expiration date", was.Expires, now.Expires)
	add("The other columns' text", otherColumns(was, now), otherColumns(now, was))
	return changes
}

// otherColumns lists the kept columns of a record that another does not share.
func otherColumns(r, other *record.Record) string {
	var texts []string
	for _, column := range r.Other {
		if !slices.Contains(other.Other, column) {
			texts = append(texts, column.Name+": "+column.Value)
		}
	}
	return words.Join(texts...)
}
