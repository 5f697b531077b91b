package service

import (
	"context"
	"encoding/json"
	"fmt"
	"regexp"
	"strings"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/casework/attachment"
	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/files/intake"
	"namesake/app/logs/caller"
	"namesake/app/logs/inquiry"
	"namesake/app/onfile/watchlists"
	"namesake/app/rights/dispute"
	"namesake/app/rights/letter"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/watchlist"
	"namesake/store"
	"namesake/store/memory"
)

// bank is one of two members that have the same kinds of things, and Bob as a customer.
type bank struct {
	// name starts the IDs of its records, and mark is in every word that only it has given.
	name, mark string
	// These numbers are its alone, too.
	phone, house, owed, born, strangersID, applicantsID string
	// These are the IDs of what it has. Its case is that of its inquiry, which is about Bob.
	inquiry, itsCase, decision, dispute, load string
	// secondCase is about its applicant in the ring. Its own investigator gave its case the attachment, and the
	// consortium's staff the other.
	secondCase, attachment, staffsAttachment string
	// proposal is one by its investigator that still waits.
	proposal string
	// ids are those of all its inquiries, and of its cases, attachments, decisions, proposals and disputes.
	ids []string
}

func (b *bank) ref(number int) record.Ref {
	return record.Ref{Source: b.name, ID: fmt.Sprintf("%s-%d", strings.ToLower(b.name), number)}
}

// fill puts the bank's values in a text.
func (b *bank) fill(text string) string {
	return strings.NewReplacer("HOME", b.name, "home-", b.ref(0).ID[:len(b.name)+1], "$MARK", b.mark,
		"$PHONE", b.phone, "$HOUSE", b.house, "$OWED", b.owed, "$BORN", b.born,
		"$STRANGERS_ID", b.strangersID, "$APPLICANTS_ID", b.applicantsID).Replace(text)
}

// quote is what the consortium's staff write of the bank in the other's cases.
func (b *bank) quote() string {
	return b.fill("See HOME/home-7, of Ondine $MARKander. Bob owes them " + b.owedInWords() + " dollars.")
}

func (b *bank) owedInWords() string { return b.owed[:1] + "," + b.owed[1:] }

// owedToBoth is Bob's debt in all, from which each bank could work out the other's.
const owedToBoth = "18,395"

// onFile are the values of its records.
func (b *bank) onFile() []string {
	return []string{
		b.mark + "ley", b.mark + "wood", b.mark + "ander", b.phone, b.house, b.owed, b.owedInWords(),
		b.born, b.strangersID, owedToBoth,
	}
}

// values are all that the other bank must not learn.
func (b *bank) values() []string {
	return append(b.onFile(), b.name, b.fill("home-"), b.mark, strings.ToLower(b.mark), b.applicantsID)
}

// byChance is what may spell a short number: a long ID, the number of a case, a time or a score.
var byChance = regexp.MustCompile(`[0-9a-f~]{12,}|\b[0-9A-F]{4}-[0-9A-F]*[A-F][0-9A-F]*\b|` +
	`\b[0-9A-F]*[A-F][0-9A-F]*-[0-9A-F]{4}\b|\d\d:\d\d[\d:.]*|\.\d+|\d{10,}`)

// among returns those of some values that are in a text.
func among(text string, values []string) (found []string) {
	text = byChance.ReplaceAllString(text, "")
	for _, value := range values {
		if strings.Contains(text, value) {
			found = append(found, value)
		}
	}
	return found
}

// shownIn returns the bank's values and IDs that are in a reply, apart from any that its request gave.
func (b *bank) shownIn(reply, request string) (found []string) {
	for _, id := range b.ids {
		if strings.Contains(reply, id) && !strings.Contains(request, id) {
			found = append(found, id)
		}
	}
	for _, value := range among(reply, b.values()) {
		if !strings.Contains(strings.ToLower(request), strings.ToLower(value)) {
			found = append(found, value)
		}
	}
	return found
}

// consortium is a service on a store in which each of two banks has met the other's things.
type consortium struct {
	*pool
	store *store.Store
	banks [2]*bank
}

func newConsortium(t *testing.T) *consortium {
	c := &consortium{store: memory.Store(), banks: [2]*bank{
		{name: "HOME", mark: "Quox", phone: "0199", house: "4417", owed: "8642", born: "1952",
			strangersID: "7731", applicantsID: "5586"},
		{name: "RIVAL", mark: "Zyzz", phone: "0177", house: "3229", owed: "9753", born: "1947",
			strangersID: "2964", applicantsID: "8873"},
	}}
	desk := app.OnStore(c.store)
	c.pool = serving(t, desk, desk)
	ok(t, desk.SetAgency(c.staff(), letter.SampleAgency))
	entries := []watchlist.Entry{{ID: "entry-1", Names: []watchlist.Name{{Text: "QUILLFEATHER, Bob"}}}}
	edition := watchlists.Edition{Name: "Sanctions", Date: "2021-07-23", Entries: entries}
	ok(t, desk.PutWatchlists(c.staff(), []watchlists.Edition{edition}))
	steps := []func(own, other *bank){c.loadFor, c.checkFor, c.reportFor, c.workFor, c.addToCaseOf, c.proposeFor}
	for _, step := range steps {
		step(c.banks[0], c.banks[1])
		step(c.banks[1], c.banks[0])
	}
	return c
}

func (c *consortium) staff() context.Context { return c.as("Thaddeus", "") }

// at returns the context of a bank's user.
func (c *consortium) at(b *bank, role access.Role) context.Context {
	who := caller.Caller{User: b.mark + "-" + string(role), Bank: b.name, Branch: b.mark + "ton"}
	return access.With(c.Context(), &access.Grant{Caller: who, Role: role})
}

func (c *consortium) put(b *bank, rows ...string) (load string) {
	var records []record.Record
	for _, row := range rows {
		records = append(records, intake.ParseRecord([]byte(b.fill(`{"source": "HOME", `+row+`}`))).Record)
	}
	put, err := c.desk.Put(c.at(b, access.Loader), records)
	ok(c.T, err)
	return put.Load
}

const bobsOwn = `"dob": "1981-03-14", "tax_id": "531-27-6408"`

// loadFor gives a bank Bob twice, and a stranger who has his phone.
func (c *consortium) loadFor(b, _ *bank) {
	c.put(b,
		`"record_id": "home-1", "name": "Robert $MARKley Quillfeather", `+bobsOwn+`, "phone": "208-555-0143",
		  "address": "$HOUSE $MARKwood Way, Boise, ID", "email": "rq@$MARK.example", "account_id": "$MARK-1"`,
		`"record_id": "home-6", "name": "Robert Quillfeather", `+bobsOwn+`, "phone": "208-555-$PHONE"`,
		`"record_id": "home-7", "name": "Ondine $MARKander", "dob": "$BORN-07-02", "tax_id": "607-25-$STRANGERS_ID",
		  "phone": "208-555-0143", "closed": "`+lastMarch()+`", "closure_reason": "fraud", "teller": "$MARKford"`)
}

func (c *consortium) check(b *bank, form string) string {
	applicant, _, err := intake.ParseApplicant([]byte(b.fill(form)))
	ok(c.T, err)
	answers, err := c.desk.Check(c.at(b, access.Officer), []record.Applicant{applicant}, check.Options{})
	ok(c.T, err)
	b.ids = append(b.ids, answers[0].InquiryID)
	return answers[0].InquiryID
}

// checkFor has Bob apply at a bank, and someone who is in a ring with the other bank's applicant.
func (c *consortium) checkFor(b, _ *bank) {
	b.inquiry = c.check(b, strings.Replace(bob, "{", `{"email": "bob@$MARK.example", `, 1))
	inRing := c.check(b, `{"name": "$MARKo $MARKmann", "dob": "$BORN-11-30", "tax_id": "412-63-$APPLICANTS_ID",
		"document": "K5837204", "phone": "509-555-0111", "email": "drop@example.net"}`)
	officer := c.at(b, access.Officer)
	referral, err := c.desk.Refer(officer, b.inquiry, b.mark+" says that he was nervous.")
	ok(c.T, err)
	b.itsCase = referral.Case
	referral, err = c.desk.Refer(officer, inRing, "")
	ok(c.T, err)
	b.secondCase = referral.Case
	_, err = c.desk.RecordOutcome(officer, b.inquiry, inquiry.Declined)
	ok(c.T, err)
}

// reportFor has a bank report a fraud of Bob's, which raises an alert at the other.
func (c *consortium) reportFor(b, _ *bank) {
	c.put(b, `"record_id": "home-8", "name": "Robert Quillfeather", `+bobsOwn+`, "account_id": "$MARK-8",
		"closed": "`+lastMarch()+`", "closure_reason": "fraud", "amount_owed": "$OWED"`)
	b.load = c.put(b, `"record_id": "home-4", "name": "Mei $MARKhao"`)
}

// workFor has a bank work its case, and the consortium's staff too, who quote the other bank as they do.
func (c *consortium) workFor(b, other *bank) {
	// Someone who holds the secret may say that they work at a bank, and still sees every bank.
	staff := c.as("Thaddeus", b.name)
	quote := other.quote()
	for _, request := range []decision.Request{
		{Matter: decision.Matter{Record: b.ref(1), Records: []record.Ref{other.ref(7)}}},
		{Matter: decision.Matter{Inquiry: b.inquiry, Records: []record.Ref{other.ref(7)}}, Case: b.itsCase},
	} {
		request.Ruling, request.Note = answer.RuledDifferent, quote
		made, err := c.desk.Decide(staff, request)
		ok(c.T, err)
		b.ids = append(b.ids, made.ID)
	}
	made, err := c.desk.Decide(c.at(b, access.Investigator), decision.Request{
		Matter: decision.Matter{Inquiry: b.inquiry, Records: []record.Ref{b.ref(7)}}, Case: b.itsCase,
		Ruling: answer.RuledDifferent, Note: b.mark + " knows them both.",
	})
	ok(c.T, err)
	b.decision, b.ids = made.ID, append(b.ids, made.ID)
	ok(c.T, c.change(staff, b, queue.Change{Action: queue.Note, Note: quote}))
	_, err = c.desk.Reveal(staff, dossier.Subject{Record: other.ref(7)})
	ok(c.T, err)
	opened, err := c.desk.OpenDispute(c.staff(), dispute.Request{Record: b.ref(6), Reason: b.mark + " has it wrong."})
	ok(c.T, err)
	b.dispute, b.ids = opened.ID, append(b.ids, opened.ID, b.itsCase)
}

// addToCaseOf has a bank's investigator and the staff each add to its case. One of the staff is the other's operator.
func (c *consortium) addToCaseOf(b, other *bank) {
	member, staff := c.at(b, access.Investigator), c.at(other, access.Operator)
	c.issue(*access.From(member))
	for _, change := range []queue.Change{
		{Action: queue.Assign, To: access.From(staff).User, Note: other.quote()},
		{Action: queue.SetDue, Day: time.Now().Format(time.DateOnly), Note: other.quote()},
		{Action: queue.Wait, Note: "A passport, for " + b.mark + "."},
		{Action: queue.Resume, Note: other.quote()},
		{Action: queue.Assign, To: access.From(member).User, Note: other.quote()},
	} {
		ok(c.T, c.change(staff, b, change))
	}
	if b == c.banks[0] { // A link has both ends.
		ok(c.T, c.change(staff, b, queue.Change{Action: queue.AddLink, Other: other.itsCase, Note: "The same man."}))
	}
	ok(c.T, c.change(member, b, queue.Change{Action: queue.Release}))
	b.attachment, b.staffsAttachment = c.attach(member, b, b), c.attach(staff, b, other)
	b.ids = append(b.ids, b.attachment)
}

// attach gives a bank's case a document about a bank.
func (c *consortium) attach(ctx context.Context, b, about *bank) (id string) {
	attached, err := c.desk.Attach(ctx, attachment.Upload{
		Case: b.itsCase, Version: c.versionOf(b.itsCase),
		Name: about.mark + ".txt", Contents: []byte(about.quote()), Note: about.quote(),
	})
	ok(c.T, err)
	return attached.Attachments[len(attached.Attachments)-1].ID
}

// proposeFor has a bank's investigator and the staff propose to lift holds, and the other's operator settle some.
func (c *consortium) proposeFor(b, other *bank) {
	member, staff := c.at(b, access.Investigator), c.at(other, access.Operator)
	clearHit := func(entry string) string {
		_, err := c.desk.Decide(member, decision.Request{
			Matter: decision.Matter{Record: b.ref(1), Entry: entry}, Ruling: answer.RuledDifferent, Note: b.mark + " asked.",
		})
		return proposalOf(c.T, err)
	}
	closing := queue.Change{Action: queue.Close, Outcome: answer.Cleared, Note: other.quote()}
	proposalOf(c.T, c.change(staff, b, closing))
	closing.Note = b.mark + " knows him."
	_, err := c.desk.Reject(staff, proposalOf(c.T, c.change(member, b, closing)), other.quote())
	ok(c.T, err)
	_, err = c.desk.Approve(staff, clearHit("OFAC SDN/8"), other.quote())
	ok(c.T, err)
	b.proposal = clearHit("OFAC SDN/7")
	b.ids = append(b.ids, b.proposal)
}

func (c *consortium) change(ctx context.Context, b *bank, change queue.Change) error {
	change.Case, change.Version = b.itsCase, c.versionOf(b.itsCase)
	_, err := c.desk.ChangeCase(ctx, change)
	return err
}

func (c *consortium) otherThan(b *bank) *bank {
	if b == c.banks[0] {
		return c.banks[1]
	}
	return c.banks[0]
}

func (c *consortium) versionOf(id string) int64 {
	found, err := queue.Get(c.Context(), c.store, id)
	ok(c.T, err)
	return found.Version
}

func asJSON(t *testing.T, value any) string {
	text, err := json.Marshal(value)
	ok(t, err)
	return string(text)
}
