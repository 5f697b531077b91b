package service

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/casework/decision"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/files/intake"
	"namesake/app/logs/caller"
	"namesake/app/onfile/watchlists"
	"namesake/app/serve/access"
	"namesake/matching/answer"
	"namesake/matching/record"
	"namesake/matching/watchlist"
)

// bob is what an officer of the bank HOME types.
const bob = `{"name": "Bob Quillfeather", "dob": "3/14/1981", "tax_id": "531-27-6408", ` +
	`"address": "220 Oak St, Boise, ID", "phone": "208-555-0143"}`

// onFile is everything in the pool that the officer did not type, and that is not their bank's to know.
var onFile = []string{
	"RIVAL", "rival-", "Robert", "Jerome", "3220", "Larch", "0199", "7731", "1952", "1979",
	"1,240", "1240", "March", "acct-", "@", "Vasquez",
	"Ondine", "QUILLFEATHER", "SECRETPROG", "entry-", "Zephyrine", "Thaddeus", "Oswin", "Harbourside",
}

func lastMarch() string { return fmt.Sprint(time.Now().Year()-1, "-03-04") }

// pool is a service on a store that two banks share.
type pool struct {
	*testing.T
	desk *app.Desk
	url  string
	log  bytes.Buffer
	// own and rivals are inquiries about Bob, and decision is one that an investigator made on him.
	own, rivals, decision string
	// disputes counts those that ownDispute has opened.
	disputes int
}

func ok(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func (p *pool) as(user, bank string) context.Context {
	branch := map[string]string{"RIVAL": "Harbourside"}[bank]
	return caller.With(p.Context(), caller.Caller{User: user, Bank: bank, Branch: branch})
}

func newPool(t *testing.T) *pool { return poolOn(t, app.OpenMemory(), nil) }

func localDesk(t *testing.T) *app.Desk {
	folder := t.TempDir()
	desk, err := app.Open(t.Context(), app.StoreOptions{
		Location: filepath.Join(folder, "store"), KeyFile: filepath.Join(folder, "key"), Create: true,
	})
	ok(t, err)
	return desk
}

// poolOn fills a desk and serves it, or else what stands in front of it.
func poolOn(t *testing.T, desk, front *app.Desk) *pool {
	if front == nil {
		front = desk
	}
	p := serving(t, desk, front)
	p.fill()
	p.remember()
	return p
}

func serving(t *testing.T, desk, front *app.Desk) *pool {
	p := &pool{T: t, desk: desk}
	server := httptest.NewServer(Handler(front, Options{Log: slog.New(slog.NewTextHandler(&p.log, nil))}))
	t.Cleanup(server.Close)
	p.url = server.URL
	return p
}

func (p *pool) fill() {
	var records []record.Record
	for _, row := range []string{
		`{"source": "RIVAL", "record_id": "rival-1", "name": "Robert Jerome Quillfeather",
			"dob": "1981-03-14", "tax_id": "531-27-6408",
		  "address": "3220 Oak St, Boise, ID", "phone": "208-555-0143", "email": "rq@example.com", "account_id": "acct-1",
		  "closed": "` + lastMarch() + `", "closure_reason": "fraud", "amount_owed": "1240", "teller": "Vasquez"}`,
		`{"source": "RIVAL", "record_id": "rival-2", "name": "Robert Quillfeather",
			"dob": "1979-08-02", "tax_id": "531-27-6408",
		  "address": "3220 Oak St, Boise, ID", "phone": "208-555-0143", "alert": "fraud_alert"}`,
		`{"source": "RIVAL", "record_id": "rival-3", "name": "Ondine Vasquez", "dob": "1952-07-02", "tax_id": "607-25-7731",
		  "phone": "208-555-0143", "closed": "` + lastMarch() + `", "closure_reason": "fraud"}`,
		`{"source": "HOME", "record_id": "home-1", "name": "Robert Quillfeather",
			"dob": "1981-03-14", "tax_id": "531-27-6408",
		  "address": "9 Larch Way, Boise, ID", "phone": "208-555-0199", "account_id": "acct-2"}`,
	} {
		records = append(records, intake.ParseRecord([]byte(row)).Record)
	}
	_, err := p.desk.Put(p.as("root", ""), records)
	ok(p.T, err)
	entries := []watchlist.Entry{{
		ID: "entry-1", Names: []watchlist.Name{{Text: "QUILLFEATHER, Bob"}},
		Programmes: []string{"SECRETPROG"}, Remarks: "Zephyrine",
	}}
	edition := watchlists.Edition{Name: "RIVAL's list", Date: "2021-07-23", Entries: entries}
	ok(p.T, p.desk.PutWatchlists(p.as("root", ""), []watchlists.Edition{edition}))
}

// remember gives Bob a history: applications elsewhere, a decision, a dispute and a closed referral.
func (p *pool) remember() {
	applicant, _, err := intake.ParseApplicant([]byte(bob))
	ok(p.T, err)
	check := func(user, bank string) string {
		answers, err := p.desk.Check(p.as(user, bank), []record.Applicant{applicant}, check.Options{})
		ok(p.T, err)
		return answers[0].InquiryID
	}
	for _, bank := range []string{"RIVAL2", "RIVAL3", "RIVAL4", "RIVAL"} {
		p.rivals = check("Oswin", bank)
	}
	investigator := p.as("Thaddeus", "")
	made, err := p.desk.Decide(investigator, decision.Request{
		Matter: decision.Matter{Inquiry: p.rivals, Records: []record.Ref{{Source: "RIVAL", ID: "rival-2"}}},
		Ruling: answer.RuledSame, Note: "Zephyrine",
	})
	ok(p.T, err)
	_, err = p.desk.Decide(investigator, decision.Request{
		Matter: decision.Matter{Record: record.Ref{Source: "RIVAL", ID: "rival-1"}},
		Ruling: answer.RuledDisputed, Note: "Zephyrine",
	})
	ok(p.T, err)
	p.decision, p.own = made.ID, check("officer", "HOME")
	_, err = p.desk.Refer(p.as("officer", "HOME"), p.own, "")
	ok(p.T, err)
	page, err := p.desk.Queue(investigator, queue.Query{Referred: true})
	ok(p.T, err)
	c := page.Cases[0]
	_, err = p.desk.ChangeCase(investigator, queue.Change{
		Case: c.ID, Version: c.Version, Action: queue.Close, Outcome: answer.Confirmed, Note: "See RIVAL.",
	})
	ok(p.T, err)
}

// grantOf is for a user who is named after their role: the consortium's own investigator or examiner, or else at HOME.
func grantOf(role access.Role) *access.Grant {
	grant := &access.Grant{Caller: caller.Caller{User: string(role)}, Role: role}
	if role != access.Investigator && role != access.Examiner {
		grant.Bank = "HOME"
	}
	return grant
}

func (p *pool) token(role access.Role) string { return p.issue(*grantOf(role)).Token }

func (p *pool) issue(grant access.Grant) access.Issued {
	issued, err := p.desk.IssueToken(p.as("root", ""), grant)
	ok(p.T, err)
	return issued
}

type reply struct {
	*testing.T
	status          int
	header, trailer http.Header
	body            string
}

// ask sends a request such as "POST /v1/match", with headers as pairs.
func (p *pool) ask(token, pattern, body string, headers ...string) reply {
	p.Helper()
	method, path, _ := strings.Cut(pattern, " ")
	request, err := http.NewRequestWithContext(p.Context(), method, p.url+path, strings.NewReader(body))
	ok(p.T, err)
	if token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	}
	for i := 0; i < len(headers); i += 2 {
		request.Header.Set(headers[i], headers[i+1])
	}
	response, err := http.DefaultClient.Do(request)
	ok(p.T, err)
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(response.Body)
	ok(p.T, err)
	return reply{p.T, response.StatusCode, response.Header, response.Trailer, string(text)}
}

func (r reply) is(status int, parts ...string) reply {
	r.Helper()
	if r.status != status {
		r.Fatalf("status %d, want %d: %s", r.status, status, r.body)
	}
	for _, part := range parts {
		if !strings.Contains(r.body, part) {
			r.Errorf("no %s in %s", part, r.body)
		}
	}
	return r
}

func (r reply) answer() (a answer.Answer) {
	r.Helper()
	ok(r.T, json.Unmarshal([]byte(r.is(http.StatusOK).body), &a))
	return a
}
