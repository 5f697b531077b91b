package check

import (
	"context"
	"slices"
	"strings"
	"time"

	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/logs/inquiry"
	"namesake/matching/answer"
	"namesake/matching/compare"
	"namesake/matching/names"
	"namesake/matching/normalise"
	"namesake/matching/record"
	"namesake/matching/words"
)

const (
	// correctionDays covers a long weekend and the days after it.
	correctionDays = 7
	// mostCorrections keeps an applicant from trying one number after another, each erasing the last.
	mostCorrections = 3
	mostRetypings   = 20

	checkAnew = "Check the applicant as a new application instead"
)

// allow says why some mistakes may not be replaced, or else gives each the row that replaces it.
func (b *batch) allow(ctx context.Context, fix *correction) error {
	if err := fix.checkUntouched(); err != nil {
		return err
	}
	// Each form is held to those that it has already replaced, so that small steps cannot add up to someone else.
	originals, err := b.originalsOf(ctx, fix.named)
	if err != nil {
		return err
	}
	all := slices.Concat(fix.applications, originals)
	hadCase := fix.theCase != nil || slices.ContainsFunc(all, func(in *inquiry.Inquiry) bool { return in.Case != "" })
	for _, in := range all {
		if err := checkCorrectable(in, b.now); err != nil {
			return err
		}
		parties, err := partiesOf(ctx, b.store, in)
		if err != nil {
			return err
		}
		rows, err := b.counterparts(parties, hadCase)
		if err != nil {
			return err
		}
		for _, m := range fix.mistakes {
			if place := slices.IndexFunc(parties, func(p *inquiry.Inquiry) bool { return p.ID == m.ID }); place >= 0 {
				m.by = rows[place]
			}
		}
	}
	return nil
}

// checkUntouched refuses to take away what a person has been asked to look at, or has looked at.
func (fix *correction) checkUntouched() error {
	isRuledOn := func(d decision.Decision) bool {
		return d.State == decision.Standing && fix.has(d.Inquiry)
	}
	isClaimed := func(m *mistake) bool { return m.claim.Inquiry != "" || m.claim.IsUnderWay() }
	c := fix.theCase
	isWorked := c != nil && !c.IsUntouched() && !fix.awaitsID()
	switch {
	case slices.ContainsFunc(fix.mistakes, isClaimed):
		return errCorrectedElsewhere
	case isWorked && c.Referred && c.State != queue.Closed:
		return refuseCorrection("it was referred to an investigator. %s, and refer that with a note", checkAnew)
	case isWorked, slices.ContainsFunc(fix.decisions, isRuledOn):
		return refuseCorrection("an investigator has worked on it. %s, and refer that with a note", checkAnew)
	case c != nil && c.Worst == answer.Hold:
		return errHeld
	}
	return nil
}

var (
	errCorrectedElsewhere = refuseCorrection("another desk has just corrected it, or is doing so. Look at it again")
	errHeld               = refuseCorrection(
		"it has a hold or a watchlist hit, which only an investigator can lift. %s", checkAnew)
)

func checkCorrectable(in *inquiry.Inquiry, now time.Time) error {
	isHeld := func(a *answer.Answer) bool {
		isHold := func(f answer.Flag) bool { return f.Level == answer.Hold }
		return len(a.Watchlist.Hits) > 0 || slices.ContainsFunc(a.Flags, isHold)
	}
	switch {
	case in.Kind == inquiry.Practice:
		return refuseCorrection("it was practice, so it counts for nothing. Just check again")
	case in.Recorded.Before(now.AddDate(0, 0, -correctionDays)):
		return refuseCorrection("it is more than %d days old. %s", correctionDays, checkAnew)
	case slices.ContainsFunc(in.Answer.EachParty(), isHeld):
		return errHeld
	}
	return nil
}

// originalsOf returns the applications that one has replaced, the latest first.
func (b *batch) originalsOf(ctx context.Context, in *inquiry.Inquiry) (originals []*inquiry.Inquiry, err error) {
	for in.Corrects != "" {
		if len(originals) == mostCorrections-1 {
			return nil, refuseCorrection("it has been corrected %d times already. %s", mostCorrections, checkAnew)
		}
		in, err = inquiry.GetOwn(ctx, b.store, in.Corrects, func(string) bool { return true })
		if err != nil {
			return nil, err
		}
		originals = append(originals, in)
	}
	return originals, nil
}

// counterparts returns a different row for each of an application's parties: the one that changes the least.
func (b *batch) counterparts(parties []*inquiry.Inquiry, hadCase bool) (rows []*row, _ error) {
	for _, party := range parties {
		var closest *row
		var least changes
		for _, r := range b.applications[0] {
			found := changesBetween(&party.Applicant.Identity, &r.Applicant.Identity)
			if !slices.Contains(rows, r) && found.isSamePerson() && (closest == nil || found.same > least.same) {
				closest, least = r, found
			}
		}
		switch {
		case closest == nil && len(parties) > 1:
			return nil, refuseCorrection("%s is left out, or is changed into someone else. %s", party.Name(), checkAnew)
		case closest == nil:
			return nil, refuseCorrection("so much is different that this may be someone else. %s", checkAnew)
		case hadCase && len(least.erased) > 0:
			return nil, refuseCorrection("it opened a case, and this would erase its %s by more than a typo. %s",
				words.List(least.erased), checkAnew)
		}
		rows = append(rows, closest)
	}
	return rows, nil
}

// changes are what one form does to the details of another.
type changes struct {
	// kept and lost count the first name, surname, company, birth date and tax ID. One with a typo mended is kept.
	kept, lost int
	// same counts the details that are not changed at all.
	same int
	// erased names the details that are left out, and the numbers, phones and emails that are wholly different.
	erased []string
}

func (c *changes) isSamePerson() bool { return c.lost == 0 || c.lost == 1 && c.kept > 0 }

func changesBetween(mistyped, corrected *record.Identity) (c changes) {
	before, after := new(normalise.Of(mistyped)), new(normalise.Of(corrected))
	comparer := compare.Comparer{Names: names.Builtin(), Census: compare.NewCensus(0)}
	found, given := comparer.Identities(before, after), comparer.Identities(before, before)
	for _, field := range []compare.Field{compare.FirstName, compare.LastName, compare.Company, compare.BirthDate} {
		switch level := found[field].Level; {
		case given[field].Level == compare.Unknown:
		case level.Agrees(), level == compare.LookAlike, field == compare.FirstName && firstNamesAreClose(before, after):
			c.kept++
		default:
			c.lost++
		}
	}
	for field := range compare.Fields {
		if found[field].Level == compare.Same {
			c.same++
		}
	}
	c.noteTaxID(before.TaxID.Digits, after.TaxID.Digits)
	c.noteErased(record.NameField.Noun, len(after.Names)+len(after.Companies) < len(before.Names)+len(before.Companies))
	c.noteErased(record.BirthDateField.Noun, before.Born.Known() && !after.Born.Known())
	c.noteErased(record.AddressField.Noun, len(after.Addresses) < len(before.Addresses))
	for field := range record.PlainFields {
		isGone := func(old string) bool {
			return !slices.ContainsFunc(*after.List(field), func(now string) bool { return isTypoOf(old, now) })
		}
		c.noteErased(field.Field().Noun, slices.ContainsFunc(*before.List(field), isGone))
	}
	return c
}

func (c *changes) noteTaxID(before, after string) {
	switch {
	case before == "":
	case isTypoOf(before, after) || strings.HasSuffix(after, before):
		c.kept++
	default:
		c.lost++
		c.noteErased(record.TaxIDField.Noun, true)
	}
}

func (c *changes) noteErased(detail string, erased bool) {
	if erased {
		c.erased = append(c.erased, detail)
	}
}

func isTypoOf(one, other string) bool { return compare.Typos(one, other) < compare.ManyTypos }

// firstNamesAreClose passes the slip that makes another real name, such as Jon for Joan.
func firstNamesAreClose(before, after *normalise.Identity) bool {
	return len(before.Names) > 0 && len(after.Names) > 0 && compare.Typos(before.Names[0].Given, after.Names[0].Given) < 2
}
