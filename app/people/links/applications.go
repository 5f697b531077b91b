package links

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"

	"namesake/app/casework/finding"
	"namesake/app/casework/queue"
	"namesake/app/casework/recall"
	"namesake/matching/answer"
	"namesake/matching/fraud"
	"namesake/matching/group"
	"namesake/matching/keys"
	"namesake/matching/record"
	"namesake/matching/words"
)

// Only so many of a person's latest forms are checked to see whether they are theirs, and so many cases are read.
const mostWeighed = 20

func latestFirst(a, b *recall.Application) int {
	return cmp.Or(b.Compare(&a.Occasion), cmp.Compare(b.Inquiry, a.Inquiry))
}

// entriesOfApplications puts the latest first.
func entriesOfApplications(applications []*recall.Application) []entry {
	applications = slices.SortedFunc(slices.Values(applications), latestFirst)
	applications = slices.CompactFunc(applications, func(a, b *recall.Application) bool { return a.Inquiry == b.Inquiry })
	entries := make([]entry, len(applications))
	for i, a := range applications {
		reading := &group.Reading{Written: &record.Record{Identity: a.Identity}, Read: *a.Form}
		entries[i] = entry{Reading: reading, id: formID(a.Form), application: a}
	}
	return entries
}

// countDistinct counts once a form that was given several times.
func countDistinct(entries []entry) int {
	ids := map[entryID]bool{}
	for _, e := range entries {
		ids[e.id] = true
	}
	return len(ids)
}

// recall looks under a key only once, since a call center's phone may be asked for by each of its callers.
func (f *Finder) recall(ctx context.Context, key keys.Key) (*recall.Found, error) {
	if f.recalled[key] == nil {
		found, err := recall.Find(ctx, f.Store, recall.Query{Keys: []keys.Key{key}})
		if err != nil {
			return nil, err
		}
		isUnseen := func(a *recall.Application) bool { return !f.matcher.Sees(a.Bank) }
		found.Applications = slices.DeleteFunc(found.Applications, isUnseen)
		f.recalled[key] = &found
	}
	return f.recalled[key], nil
}

// applicationsUnder returns the applications under any of some keys, latest first, and whether more went unread.
func (f *Finder) applicationsUnder(ctx context.Context, wanted []keys.Key) (_ []entry, incomplete bool, _ error) {
	var applications []*recall.Application
	for _, key := range wanted {
		found, err := f.recall(ctx, key)
		if err != nil {
			return nil, false, err
		}
		applications, incomplete = append(applications, found.Applications...), incomplete || found.Incomplete
	}
	return entriesOfApplications(applications), incomplete, nil
}

// gatherApplications gives a person those of the applications like theirs that are theirs.
func (f *Finder) gatherApplications(ctx context.Context, p *person) error {
	entries, checked := entriesOfApplications(p.alike), 0
	for i, e := range entries {
		if f.people[e.id] == nil {
			checked++
			if checked > mostWeighed {
				continue
			}
		}
		if _, err := f.personOf(ctx, entries[i:]); err != nil {
			return err
		}
	}
	return nil
}

// weighApplications raises a person's risk by what investigators have found of their applications, or have yet to.
func (f *Finder) weighApplications(ctx context.Context, p *person) error {
	latest := slices.SortedFunc(slices.Values(p.applications), latestFirst)
	latest = latest[:min(len(latest), mostWeighed)]
	findings, err := f.findingsOn(ctx, latest)
	if err != nil {
		return err
	}
	for _, found := range findings {
		if found.Kind != fraud.Innocent && f.matcher.Sees(found.Bank) && f.people[formID(found.Form)] == p {
			p.raiseFor(found)
		}
	}
	for _, a := range latest {
		if err := f.weighCase(ctx, p, a); err != nil {
			return err
		}
	}
	return nil
}

// findingsOn returns the findings on some applications, and perhaps on others.
func (f *Finder) findingsOn(ctx context.Context, applications []*recall.Application) ([]*fraud.Finding, error) {
	var refs []recall.FindingRef
	for _, a := range applications {
		found, err := f.recall(ctx, recall.FormKeys(a.Form)[0]) // A finding is under every one of them.
		if err != nil {
			return nil, err
		}
		for _, ref := range found.Findings {
			if !slices.Contains(refs, ref) {
				refs = append(refs, ref)
			}
		}
	}
	return finding.Read(ctx, f.Store, refs)
}

func (p *person) raiseFor(found *fraud.Finding) {
	why := "An application in this name on " + words.Day(found.At) + " was confirmed as fraud."
	if len(p.readings) > 0 && found.Standing.Established {
		p.raise(answer.Medium, why+" The customer may be its victim.")
		return
	}
	p.raise(answer.High, why)
}

func (f *Finder) weighCase(ctx context.Context, p *person, a *recall.Application) error {
	c, err := queue.Get(ctx, f.Store, a.Case)
	if errors.Is(err, queue.ErrUnknown) {
		return nil
	}
	if err != nil {
		return err
	}
	if c.State != queue.Closed && c.Worst.Rank() >= answer.High.Rank() {
		flags := words.Phrase(strings.Join(c.Flags, ", "))
		p.raise(c.Worst, "An application in this name on "+words.Day(a.At)+" waits for an investigator: "+flags+".")
	}
	return nil
}
