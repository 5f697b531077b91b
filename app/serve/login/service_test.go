package login

import (
	"encoding/base64"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"namesake/app"
	"namesake/app/check"
	"namesake/app/check/guess"
	"namesake/app/files/intake"
	"namesake/app/logs/audit"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
	"namesake/app/serve/remote"
	"namesake/app/serve/service"
	"namesake/app/serve/signon"
	"namesake/app/serve/signon/signontest"
	"namesake/matching/record"
	"namesake/matching/risk"
)

func TestGroupsGiveOneRoleOrARefusalThatSaysWhy(t *testing.T) {
	c := newConsortium(t, time.Hour)
	for groups, words := range map[string]string{
		"":                      `no groups of yours in the claim "groups"`,
		"staff Tellers":         "none of your groups (staff, Tellers)",
		"tellers rival-tellers": `"rival-tellers" makes you officer at RIVAL, and "tellers" makes you officer at HOME`,
		"tellers home-fraud":    "investigator at HOME",
		"home-fraud fraud-unit": "across all banks",
	} {
		c.provider.Set("u2", "ben", strings.Fields(groups)...)
		_, page, err := c.try("u2")
		c.fails(err, signon.ErrRefused, words)
		if !strings.Contains(page, "may not use this service") || c.remembered() != (signIn{}) {
			t.Errorf("with %q, a sign-in is remembered, or the page is %s", groups, page)
		}
	}
	c.provider.Set("u2", "ben", "tellers", "head-tellers")
	token := c.signIn("u2", "ben, officer at HOME")
	_, err := c.open().SignOn(t.Context())
	c.fails(err, api.ErrForbidden, "")

	for _, group := range []string{"tellers", "head-tellers"} {
		_, err = c.desk.UnmapGroup(c.asRoot(), group)
		c.ok(err)
	}
	c.fails(c.show(token), signon.ErrRefused, "none of your groups")
	_, err = c.desk.TurnOffSignOn(c.asRoot())
	c.ok(err)
	c.fails(c.status(c.open()), ErrEnded, "no longer accepts")
	_, _, err = c.try("u2")
	c.fails(err, signon.ErrOff, "")
}

func TestOnlyTheProvidersOwnTokenForThisClientIsAccepted(t *testing.T) {
	c := newConsortium(t, time.Hour)
	stranger := signontest.Start(t, time.Hour)
	stranger.Set("u1", "ana", "tellers")
	c.use(stranger.Settings)
	strangers := c.signIn("u1", "ana")
	another := c.provider.Settings
	another.ClientID = "another"
	c.use(another)
	anothers := c.signIn("u1", "ana")
	c.use(c.provider.Settings)
	parts := strings.Split(c.signIn("u1", "ana"), ".")

	text := base64.RawURLEncoding
	claims, err := text.DecodeString(parts[1])
	c.ok(err)
	promoted := text.EncodeToString([]byte(strings.Replace(string(claims), "tellers", "fraud-unit", 1)))
	for token, words := range map[string]string{
		strangers: "signature",
		anothers:  "audience",
		parts[0] + "." + promoted + "." + parts[2]:                                       "signature",
		text.EncodeToString([]byte(`{"alg":"none"}`)) + "." + parts[1] + ".":             "malformed",
		text.EncodeToString([]byte(`{"alg":"HS256"}`)) + "." + parts[1] + "." + parts[2]: "malformed",
		"a.b.c": "malformed",
	} {
		c.fails(c.show(token), access.ErrToken, words)
	}
}

func TestNobodyBecomesAColleagueOrASecondPerson(t *testing.T) {
	c := newConsortium(t, time.Hour)
	c.signIn("u1", "ana, ")
	c.provider.Set("u1", "ana.married", "tellers")
	c.signIn("u1", "ana, ")
	c.provider.Set("u2", "Ana", "tellers")
	c.signIn("u2", "Ana#")
	c.provider.Set("u3", caller.Product.User, "tellers")
	c.signIn("u3", "Namesake#")
	c.provider.Set("u4", "", "tellers")
	_, _, err := c.try("u4")
	c.fails(err, signon.ErrRefused, `no name for you`)

	trail, err := c.desk.AuditTrail(c.asRoot(), audit.Query{Actions: []audit.Action{audit.SignOn}})
	c.ok(err)
	text := fmt.Sprint(trail)
	if strings.Count(text, "for the first time") != 3 || !strings.Contains(text, `Mapped the group "tellers"`) {
		t.Errorf("the trail has %s", text)
	}
}

func TestAProviderThatIsDownIsUnavailableAndMachinesGoOn(t *testing.T) {
	c := newConsortium(t, time.Hour)
	token := c.signIn("u1", "ana")
	machine, err := c.desk.IssueToken(c.asRoot(), access.Grant{Caller: caller.Caller{User: "m"}, Role: access.Monitor})
	c.ok(err)
	c.provider.Stop()

	due := c.remembered()
	due.RefreshAt = time.Now()
	c.ok(due.save(c.url))
	c.ok(c.status(c.open()))
	due.Expires = time.Now()
	c.ok(due.save(c.url))
	c.fails(c.status(c.open()), signon.ErrUnavailable, "")
	_, _, err = c.try("u1")
	c.fails(err, signon.ErrUnavailable, "")

	// The service cannot tell a wrong signature from one by a key that is new.
	c.fails(c.show(token[:len(token)-8]+"AAAAAAAA"), signon.ErrUnavailable, "")
	restarted := app.OpenMemory()
	_, err = restarted.SetSignOn(c.asRoot(), c.provider.Settings)
	c.ok(err)
	_, err = restarted.Identify(c.asRoot(), token)
	c.fails(err, signon.ErrUnavailable, "")
	c.ok(c.show(machine.Token))
}

func TestTheRateIsCountedForEachPersonAndNotEachSignIn(t *testing.T) {
	c := newConsortium(t, time.Hour)
	c.provider.Set("u2", "ben", "tellers")
	first, second, bens := c.signIn("u1", "ana"), c.signIn("u1", "ana"), c.signIn("u2", "ben")
	slow := c.serve(service.Options{Rate: 1})
	refusals := func(token string, requests int) (count int) {
		for range requests {
			request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, slow+"/v1/status", nil)
			c.ok(err)
			request.Header.Set("Authorization", "Bearer "+token)
			response, err := http.DefaultClient.Do(request)
			c.ok(err)
			c.ok(response.Body.Close())
			if response.StatusCode == http.StatusTooManyRequests {
				count++
			}
		}
		return count
	}
	const burst = 20
	got := []int{refusals(first, burst), refusals(second, burst), refusals(bens, burst)}
	if got[0]+got[2] > 0 || got[1] == 0 {
		t.Errorf("the refusals are %v", got)
	}
}

func TestGuessesAreCountedForEachPersonAndNotEachSignIn(t *testing.T) {
	c := newConsortium(t, time.Hour)
	const bob = `{"name": "Robert Quillfeather", "dob": "1981-03-14", "tax_id": "531-27-6408", %s}`
	onFile := intake.ParseRecord(fmt.Appendf(nil, bob, `"source": "RIVAL", "record_id": "1", "phone": "208-555-0199"`))
	_, err := c.desk.Put(c.asRoot(), []record.Record{onFile.Record})
	c.ok(err)
	isAnswered := func(token string, try int) bool {
		desk, err := remote.Open(c.url, token)
		c.ok(err)
		applicant, _, err := intake.ParseApplicant(fmt.Appendf(nil, bob, fmt.Sprintf(`"phone": "208-555-01%02d"`, try)))
		c.ok(err)
		answers, err := desk.Check(t.Context(), []record.Applicant{applicant}, check.Options{})
		c.ok(err)
		return !risk.IsWithheld(&answers[0])
	}
	token := c.signIn("u1", "ana")
	for try := range guess.UserLimit {
		if !isAnswered(token, try) {
			t.Fatalf("try %d was held", try)
		}
	}
	c.provider.Set("u1", "renamed", "tellers")
	c.provider.Set("u2", "ben", "tellers")
	if isAnswered(c.signIn("u1", "ana"), guess.UserLimit) || !isAnswered(c.signIn("u2", "ben"), 0) {
		t.Error("a new sign-in has new guesses, or a colleague has none")
	}
}
