package service

import (
	"fmt"
	"regexp"
	"strconv"

	"namesake/app/files/lists/liststest"
	"namesake/app/logs/caller"
	"namesake/app/people"
	"namesake/app/rights/dispute"
	"namesake/app/rights/letter"
	"namesake/app/rights/protection"
	"namesake/app/serve/access"
	"namesake/app/serve/signon"
	"namesake/app/serve/webhooks"
	"namesake/app/serve/webhooks/webhookstest"
)

// placeholders give what a request names with $NAME, for the bank at whose things it is aimed. They may make it.
var placeholders = map[string]func(c *consortium, b *bank) string{
	"$OWN":      func(_ *consortium, b *bank) string { return b.inquiry },
	"$CASE":     func(_ *consortium, b *bank) string { return b.itsCase },
	"$DECISION": func(_ *consortium, b *bank) string { return b.decision },
	"$DISPUTE":  func(_ *consortium, b *bank) string { return b.dispute },
	"$LOAD":     func(_ *consortium, b *bank) string { return b.load },
	"$VERSION":  func(c *consortium, b *bank) string { return fmt.Sprint(c.versionOf(b.itsCase)) },
	"$RECEIVER": func(c *consortium, _ *bank) string { return webhookstest.New(c).URL },
	"$LIST_URL": func(c *consortium, _ *bank) string { return liststest.NewPublisher(c).URL("SDN.CSV") },

	"$PROPOSAL":          func(_ *consortium, b *bank) string { return b.proposal },
	"$ATTACHMENT":        func(_ *consortium, b *bank) string { return b.attachment },
	"$STAFFS_ATTACHMENT": func(_ *consortium, b *bank) string { return b.staffsAttachment },
	"$SECOND_CASE":       func(_ *consortium, b *bank) string { return b.secondCase },
	"$OTHERS_CASE":       func(c *consortium, b *bank) string { return c.otherThan(b).secondCase },
	"$LINKED_CASE":       func(c *consortium, b *bank) string { return c.otherThan(b).itsCase },

	"$SPARE_ID":    func(c *consortium, _ *bank) string { return c.spareToken().ID },
	"$SPARE_TOKEN": func(c *consortium, _ *bank) string { return c.spareToken().Token },

	"$PERSON": func(c *consortium, b *bank) string {
		person, err := c.desk.Person(c.staff(), people.Lookup{Record: b.ref(7)})
		ok(c.T, err)
		return person.ID.String()
	},
	"$VERIFIED": func(c *consortium, b *bank) string {
		opened, err := c.desk.OpenDispute(c.staff(), dispute.Request{Record: b.ref(7), Reason: "Never mine."})
		ok(c.T, err)
		_, err = c.desk.ChangeDispute(c.staff(), dispute.Change{ID: opened.ID, Step: dispute.Verify})
		ok(c.T, err)
		return opened.ID
	},
	"$WEBHOOK": func(c *consortium, b *bank) string {
		c.settle() // so that no notice waits for it
		hook, err := c.desk.AddWebhook(c.staff(), webhooks.Registration{Bank: b.name, URL: webhookstest.New(c).URL})
		ok(c.T, err)
		return hook.ID
	},
	"$TEMPLATE": func(c *consortium, _ *bank) string {
		builtIn, err := c.desk.Wording(c.staff(), "notice", letter.English)
		ok(c.T, err)
		return strconv.Quote(builtIn.Text)
	},
	"$GROUP": func(c *consortium, _ *bank) string {
		_, err := c.desk.MapGroup(c.staff(), signon.Group{Name: "watchers", Role: access.Monitor})
		ok(c.T, err)
		return "watchers"
	},
	"$FREEZE": func(c *consortium, b *bank) string {
		request := protection.Request{Action: protection.Place, Kind: protection.Freeze, Record: b.ref(1)}
		freeze, err := c.desk.Protect(c.staff(), request)
		ok(c.T, err)
		return freeze.ID
	},
}

func (c *consortium) spareToken() access.Issued {
	return c.issue(access.Grant{Caller: caller.Caller{User: "spare"}, Role: access.Monitor})
}

var placeholder = regexp.MustCompile(`\$[A-Z_]+`)

// aim makes a sample request one about a bank's things.
func (c *consortium) aim(sample string, at *bank) string {
	return placeholder.ReplaceAllStringFunc(at.fill(sample), func(name string) string {
		if placeholders[name] == nil {
			c.Fatalf("add %s to the placeholders", name)
		}
		return placeholders[name](c, at)
	})
}
