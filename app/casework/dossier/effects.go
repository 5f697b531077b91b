package dossier

import (
	"cmp"
	"slices"

	"namesake/app/casework/queue"
	"namesake/app/casework/recall"
	"namesake/app/people/links"
	"namesake/app/people/rings"
	"namesake/matching/answer"
	"namesake/matching/fraud"
)

// effectsOf says what the findings of a case do to later checks.
func effectsOf(c *queue.Case, ring *rings.Ring) []string {
	switch {
	case slices.ContainsFunc(c.Findings, func(f *fraud.Finding) bool { return f.Kind == fraud.Innocent }):
		if ring != nil && !ring.SharesContact() {
			return []string{"Clearing a ring stops only the flags on its phones and emails, and this one shares none."}
		}
		return []string{"Later checks no longer flag anyone for sharing this ring's phones and emails."}
	case slices.ContainsFunc(c.Findings, func(f *fraud.Finding) bool { return f.Kind == fraud.Cleared }):
		checks := "Later checks"
		if c.Findings[0].IsLocal {
			checks += " at " + c.Bank
		}
		return []string{checks + " of this applicant soften the flags that were cleared, unless something is new."}
	case len(c.Findings) > 0:
		return effectsOfFraud(c.Findings)
	case c.Outcome == answer.Confirmed && (ring == nil || ring.Outcome != answer.Confirmed):
		return []string{"This case records no fraud by an applicant, so later checks flag nothing more."}
	}
	return nil
}

func effectsOfFraud(findings []*fraud.Finding) (effects []string) {
	var invented, customers, contacts, addresses []string
	for _, f := range findings {
		if name := cmp.Or(f.Identity.Title(), "No name"); f.Standing.Established {
			customers = appendOnce(customers, name)
		} else {
			invented = appendOnce(invented, name)
		}
		for _, contact := range recall.Contacts(f.Form) {
			if !f.Standing.Owns(contact) && !f.Standing.IsPublic(contact) {
				_, label := links.Describe(contact)
				contacts = appendOnce(contacts, label)
			}
		}
		for _, address := range f.Identity.Addresses {
			if !f.Standing.AtHome && address.Line != "" {
				addresses = appendOnce(addresses, address.Line)
			}
		}
	}
	say := func(before string, items []string, after string) {
		if len(items) > 0 {
			effects = append(effects, before+someOf(items)+after)
		}
	}
	say("Later checks flag the identity and ID numbers of ", invented, ".")
	say("Later checks flag whoever gives one of these phones or emails: ", contacts, ".")
	say("Later checks flag whoever gives one of these addresses: ", addresses, ".")
	say("Later checks warn of fraud in the name of ", customers,
		". A customer may be the victim, so that warning stops nobody who gives the address, phone or email on file.")
	return effects
}
