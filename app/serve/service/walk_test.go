package service

import (
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"namesake/app"
	"namesake/app/logs/caller"
	"namesake/app/serve/access"
	"namesake/app/serve/api"
)

// noBank is the place among the banks of the consortium's own staff.
const noBank = -1

// visit is a request by a role of one bank, aimed at the things of one bank.
type visit struct {
	role      access.Role
	from, aim int
}

func (v visit) String() string {
	names := []string{"no bank", "HOME", "RIVAL"}
	return fmt.Sprintf("%q of %s, aiming at %s", v.role, names[v.from+1], names[v.aim+1])
}

func (v visit) grant(c *consortium) *access.Grant {
	grant := &access.Grant{Caller: caller.Caller{User: string(v.role)}, Role: v.role}
	if v.from != noBank {
		grant.Bank = c.banks[v.from].name
	}
	return grant
}

// isMember says that the visit is by someone who may see only their own bank's data.
func (v visit) isMember() bool {
	return v.from != noBank && v.role != access.Agent && v.role != access.Operator
}

// visitsAimedAt are by nobody, and by every role of each bank and of the consortium.
func visitsAimedAt(aim int) []visit {
	visits := []visit{{"", noBank, aim}}
	for _, role := range access.Roles {
		for _, from := range []int{1 - aim, aim, noBank} {
			v := visit{role, from, aim}
			needsBank := role == access.Officer || role == access.Loader || role == access.Operator
			// Whoever sees every bank is told the same of both, so once is enough for them.
			if v.isMember() || aim == 0 && (from == noBank && !needsBank || from == aim && role == access.Operator) {
				visits = append(visits, v)
			}
		}
	}
	return visits
}

func samplesFor(t *testing.T, route *api.Route) []string {
	if route.RequestType == reflect.TypeFor[app.None]() {
		return []string{""}
	}
	if requests[route.Path] == "" {
		t.Fatalf("add a request for %s", route.Path)
	}
	return append([]string{requests[route.Path]}, moreRequests[route.Path]...)
}

// walk makes the sample requests of one route, as one caller after another.
type walk struct {
	*consortium
	route *api.Route
	doc   openAPI
	// body is the sample as it is aimed, and before is what the store held before it was sent.
	sample, body string
	before       contents
	// sent is all that members have typed, which their trail may repeat.
	sent string
	// changed says that the store is no longer as it was made.
	changed bool
	tokens  map[caller.Caller]string
}

func TestEveryRouteWithEveryRoleOfTwoBanks(t *testing.T) {
	doc := readDocument(t)
	for _, route := range api.Routes {
		t.Run(route.Method+strings.ReplaceAll(route.Path, "/", " "), func(t *testing.T) {
			t.Parallel()
			w := &walk{route: route, doc: doc}
			w.startOver(t)
			for _, sample := range samplesFor(t, route) {
				w.send(sample, 0)
				if hasBankRoles(route) {
					w.send(sample, 1)
				}
			}
		})
	}
}

func hasBankRoles(route *api.Route) bool {
	return slices.ContainsFunc(route.Roles, func(role access.Role) bool { return visit{role: role}.isMember() })
}

func (w *walk) startOver(t *testing.T) {
	w.consortium, w.changed, w.tokens = newConsortium(t), false, map[caller.Caller]string{}
	for _, v := range slices.Concat(visitsAimedAt(0), visitsAimedAt(1)) {
		if grant := v.grant(w.consortium); v.role != "" && w.tokens[grant.Caller] == "" {
			w.tokens[grant.Caller] = w.issue(*grant).Token
		}
	}
}

// prepare aims the sample, on a new store if a request has changed the last.
func (w *walk) prepare(aim int) {
	if w.changed {
		w.startOver(w.T)
	}
	w.body = w.aim(w.sample, w.banks[aim])
	w.settle()
	w.before = w.everything()
}

func (w *walk) send(sample string, aim int) {
	w.sample = sample
	w.prepare(aim)
	var allowed []visit
	for _, v := range visitsAimedAt(aim) {
		if w.route.Allows(v.role) {
			allowed = append(allowed, v)
		} else {
			w.visit(v)
		}
	}
	if differences := w.before.differencesFrom(w.everything()); differences != nil {
		w.Errorf("the roles that may not send %s changed %q", w.body, differences)
	}
	for _, v := range allowed {
		if w.changed {
			w.prepare(aim)
		}
		w.visitAndCompare(v)
	}
}

// visitAndCompare sends the sample, and judges what it changed.
func (w *walk) visitAndCompare(v visit) {
	var others contents
	if v.isMember() {
		others = w.thingsOf(w.banks[1-v.from])
	}
	status := w.visit(v)
	if v.isMember() {
		w.judgeTrail(v)
	}
	differences := w.before.differencesFrom(w.everything())
	w.changed = differences != nil
	switch {
	case !w.changed:
	case w.route.Path == "/v1/rules/use" && status == http.StatusConflict: // It is kept as a proposal.
	case v.role == access.Examiner || status != http.StatusOK:
		w.Errorf("%v got %d for %s, and changed %q", v, status, w.body, differences)
	case v.isMember():
		if touched := others.changedIn(w.thingsOf(w.banks[1-v.from])); touched != nil {
			w.Errorf("%v changed the other bank's %q with %s", v, touched, w.body)
		}
	}
}

// judgeTrail reads what a member's visit has left in their bank's audit trail.
func (w *walk) judgeTrail(v visit) {
	examiner := w.tokens[visit{role: access.Examiner, from: v.from}.grant(w.consortium).Caller]
	trail := w.ask(examiner, "POST /v1/audit/list", `{"limit": 5}`).is(http.StatusOK).body
	w.sent += w.body
	if found := w.banks[1-v.from].shownIn(trail, w.sent); found != nil {
		w.Errorf("after %v, the trail shows %q: %s", v, found, around(trail, found[0]))
	}
}

// visit sends the sample, and judges its reply.
func (w *walk) visit(v visit) (status int) {
	r := w.ask(w.tokens[v.grant(w.consortium).Caller], w.route.Route, w.body)
	w.judgeStatus(v, r)
	w.judgeText(v, readable(w.T, []byte(r.body))+r.trailer.Get(api.ResultTrailer))
	return r.status
}

func (w *walk) judgeStatus(v visit, r reply) {
	switch want := wantStatus(v.role, w.route.Path, w.sample); {
	case want == http.StatusOK && v.isMember() && w.isRefusedTo(v):
		if r.status < http.StatusBadRequest || r.status >= http.StatusInternalServerError {
			w.Errorf("%v is not refused %s: %d %s", v, w.body, r.status, r.body)
		}
	case r.status != want:
		w.Errorf("%v got %d, and not %d, for %s: %s", v, r.status, want, w.body, r.body)
	case len(w.route.Roles) > 0:
		w.doc.check(w.T, w.route, w.body, r)
	}
}

func (w *walk) judgeText(v visit, text string) {
	if whole := wholeTaxID.FindString(text); v.role == access.Examiner && !strings.Contains(w.body, whole) {
		w.Errorf("%v is shown a whole tax ID for %s: %s", v, w.body, around(text, whole))
	}
	for i, b := range w.banks {
		var found []string
		switch {
		case v.role != "" && v.grant(w.consortium).SeesAll():
		case i != v.from:
			found = b.shownIn(text, w.body)
		case v.role == access.Officer || v.role == access.Monitor:
			found = among(ownCustomer.ReplaceAllString(text, ""), b.onFile())
		}
		if found != nil {
			w.Errorf("%v is shown %q of %s for %s: %s", v, found, b.name, w.body, around(text, found[0]))
		}
	}
}

var wholeTaxID = regexp.MustCompile(`\b(531-?27|607-?25|412-?63)-?\d{4}\b`)

// ownCustomer is how an alert or a referral names the bank's own customer.
var ownCustomer = regexp.MustCompile(`"name":"Robert \w+ Quillfeather","(code|at)":`)

// isRefusedTo reports whether a member may not make the request, though their role may use its route.
func (w *walk) isRefusedTo(v visit) bool {
	namesItsThing := w.banks[0].fill(w.sample) != w.banks[1].fill(w.sample) || placeholder.MatchString(w.sample)
	if v.aim != v.from && namesItsThing {
		return !slices.Contains(findNothing, w.sample)
	}
	return slices.Contains(onlyForStaff, w.sample) || slices.Contains(ofTheWholeStore, w.route.Path)
}

func around(text, value string) string {
	const margin = 200
	at := strings.Index(text, value)
	return text[max(0, at-margin):min(len(text), at+margin)]
}

// Without this, the walk could pass for want of anything to hide, or because a member is shown nothing at all.
func TestTheWalkHasSomethingToFind(t *testing.T) {
	c := newConsortium(t)
	c.settle()
	own, other := c.banks[0], c.banks[1]
	staff := c.issue(*visit{role: access.Investigator, from: noBank}.grant(c))
	member := c.issue(*visit{role: access.Investigator}.grant(c))
	var seen []string
	for _, route := range api.Routes {
		if !slices.Contains(holdBothBanks, route.Path) {
			continue
		}
		for _, sample := range samplesFor(t, route) {
			if slices.Contains(findNothing, sample) || slices.Contains(onlyForStaff, sample) {
				continue
			}
			body := c.aim(sample, own)
			text := func(token string) string {
				return readable(t, []byte(c.ask(token, route.Route, body).is(http.StatusOK).body))
			}
			hidden := other.shownIn(text(staff.Token), body)
			if hidden == nil {
				t.Errorf("%s has nothing to hide for %s", route.Path, body)
			}
			if own.shownIn(text(member.Token), "") == nil {
				t.Errorf("%s shows a member nothing of their own for %s", route.Path, body)
			}
			seen = append(seen, hidden...)
		}
	}
	for _, value := range slices.Concat(other.values(), other.ids) {
		if !slices.Contains(seen, value) {
			t.Errorf("not even the staff are shown %s", value)
		}
	}
	c.ask(staff.Token, "POST /v1/rings/list", requests["/v1/rings/list"]).is(http.StatusOK, own.mark, other.mark)
	things := c.thingsOf(other)
	for _, name := range []string{
		"case " + other.itsCase, "decision " + other.decision, "dispute " + other.dispute, "proposal " + other.proposal,
	} {
		if things[name] == "" {
			t.Errorf("a change to the %s would go unseen", name)
		}
	}
}
