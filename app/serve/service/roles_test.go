package service

import (
	"net/http"
	"regexp"
	"slices"

	"namesake/app/serve/access"
)

const exactBob = `{"names": [{"name": "Bob Quillfeather"}], "dob": "3/14/1981", "tax_id": "531-27-6408"}`

// requests has a sound body for each route that takes one, about HOME's things. The walk also aims it at
// the other bank's. Each $NAME is one of the placeholders.
var requests = map[string]string{
	"/v1/match":          bob,
	"/v1/match/batch":    `{"applicants": [` + bob + `, {}]}`,
	"/v1/checks":         `{"applicants": [` + exactBob + `]}`,
	"/v1/inquiries/get":  `{"inquiry_id": "$OWN"}`,
	"/v1/referrals":      `{"inquiry_id": "$OWN", "note": "Nervous."}`,
	"/v1/audit/export":   `{"detail": "Printed"}`,
	"/v1/records":        `{"records": [{"source": "HOME", "record_id": "2", "name": "Mei Zhao", "dob": "1990-13-45"}]}`,
	"/v1/records/put":    `{"records": [{"source": "HOME", "record_id": "3", "names": [{"name": "Mei Zhao"}]}]}`,
	"/v1/records/delete": `{"records": [{"source": "HOME", "record_id": "home-1"}, {"record_id": "none"}]}`,
	"/v1/records/try":    `{"records": [{"source": "HOME", "record_id": "home-1", "delete": true}]}`,
	"/v1/records/begin":  `{"files": ["tonight.csv"]}`,
	"/v1/records/finish": `{}`,
	"/v1/records/ids":    `{"sources": ["HOME"]}`,
	"/v1/people/list":    `{}`,
	"/v1/people/roster":  `{"duplicates": true, "format": "csv"}`,
	"/v1/people/get":     `{"record": {"source": "HOME", "record_id": "home-1"}}`,
	"/v1/loads/list":     `{}`,
	"/v1/loads/undo":     `{"load_id": "$LOAD"}`,
	"/v1/sources/set":    `{"source": "HOME", "profile": {"date_order": "dmy"}}`,
	"/v1/sources/move":   `{"from": ["HOME"], "into": "HEARTH"}`,
	"/v1/sources/remove": `{"source": "HOME"}`,
	"/v1/changes":        `{}`,
	"/v1/cases/list":     `{"states": ["open"]}`,
	"/v1/alerts/list":    `{"withdrawn": true}`,
	"/v1/rings/list":     `{"as_of": "2040-01-01T00:00:00Z", "all": true}`,
	"/v1/cases/change":   `{"case_id": "$CASE", "version": $VERSION, "action": "note", "note": "Seen."}`,
	"/v1/decisions": `{"record": {"source": "HOME", "record_id": "home-7"}, ` +
		`"ruling": "disputed", "note": "Not hers."}`,
	"/v1/decisions/undo":    `{"decision_id": "$DECISION"}`,
	"/v1/search":            `{"text": "208-555-0143"}`,
	"/v1/dossiers":          `{"id": "$OWN"}`,
	"/v1/dossiers/reveal":   `{"id": "$OWN"}`,
	"/v1/links":             `{"subject": {"id": "$OWN"}}`,
	"/v1/reveal":            `{"record": {"source": "HOME", "record_id": "home-7"}}`,
	"/v1/why-not":           `{"applicant": ` + exactBob + `, "record": {"source": "HOME", "record_id": "home-7"}}`,
	"/v1/audit/verify":      `{}`,
	"/v1/audit/list":        `{"limit": 50}`,
	"/v1/insights/overview": `{"days": 7}`,
	"/v1/insights/report":   `{"days": 7}`,
	"/v1/insights/ask":      `{"group_by": ["bank", "risk"]}`,
	"/v1/exports":           `{"what": "records", "format": "csv"}`,
	"/v1/rules/show":        `{"rules": "classic"}`,
	"/v1/rules/test": `{"questions": [{"applicant": ` + exactBob +
		`, "truth": {"own": [{"record_id": "home-1"}]}}]}`,
	"/v1/rules/train": `{"name": "ours"}`,
	"/v1/scripts/use": `{"text": ""}`,
	"/v1/rules/use":   `{"text": "classic"}`,
	"/v1/watchlists": `{"watchlists": [{"name": "Ours", "date": "2021-07-23", ` +
		`"entries": [{"id": "1", "names": [{"text": "Ivo Brandt"}]}]}]}`,
	"/v1/watchlists/remove": `{"name": "Sanctions"}`,
	"/v1/verify":            `{"repair": false}`,
	"/v1/tidy":              `{"years": 5}`,
	"/v1/backup":            `{"name": "copy"}`,
	"/v1/webhooks":          `{"bank": "HOME", "url": "$RECEIVER"}`,
	"/v1/webhooks/test":     `{"webhook_id": "$WEBHOOK"}`,
	"/v1/webhooks/send":     `{"webhook_id": "$WEBHOOK"}`,
	"/v1/webhooks/rekey":    `{"webhook_id": "$WEBHOOK"}`,
	"/v1/webhooks/remove":   `{"webhook_id": "$WEBHOOK"}`,
	"/v1/tokens":            `{"user": "new", "role": "monitor"}`,
	"/v1/tokens/revoke":     `{"token_id": "$SPARE_ID"}`,
	"/v1/signon/set":        `{"issuer": "https://login.example", "client_id": "namesake"}`,
	"/v1/signon/map":        `{"group": "tellers", "role": "monitor"}`,
	"/v1/signon/unmap":      `{"group": "$GROUP"}`,
	"/v1/tokens/identify":   `{"text": "$SPARE_TOKEN"}`,

	"/v1/cases/colleagues":         `{"case_id": "$CASE"}`,
	"/v1/cases/attachments":        `{"case_id": "$CASE", "version": $VERSION, "name": "id.txt", "contents": "SUQ="}`,
	"/v1/cases/attachments/get":    `{"case_id": "$CASE", "attachment_id": "$ATTACHMENT"}`,
	"/v1/cases/attachments/remove": `{"case_id": "$CASE", "attachment_id": "$ATTACHMENT", "version": $VERSION}`,

	"/v1/consumers/find": `{"text": "208-555-0143"}`,
	"/v1/consumers/get":  `{"record": {"source": "HOME", "record_id": "home-1"}}`,
	"/v1/consumers/file": `{"record": {"source": "HOME", "record_id": "home-1"}}`,
	"/v1/agency/set":     `{"name": "Ours", "address": "1 Elm St, Boise, ID 83702", "phone": "800-555-0100"}`,

	"/v1/disputes":        `{"record": {"source": "HOME", "record_id": "home-1"}, "reason": "Not his."}`,
	"/v1/disputes/list":   `{}`,
	"/v1/disputes/change": `{"dispute_id": "$DISPUTE", "step": "verify"}`,
	"/v1/disputes/letter": `{"dispute_id": "$VERIFIED", "language": "es"}`,

	"/v1/letters/show":  `{"name": "notice", "language": "es"}`,
	"/v1/letters/use":   `{"name": "notice", "text": $TEMPLATE}`,
	"/v1/letters/reset": `{"name": "notice"}`,

	"/v1/inquiries/notice":   `{"inquiry_id": "$OWN", "language": "es"}`,
	"/v1/protections":        `{"action": "place", "kind": "freeze", "record": {"source": "HOME", "record_id": "home-1"}}`,
	"/v1/protections/list":   `{}`,
	"/v1/protections/letter": `{"protection_id": "$FREEZE"}`,

	"/v1/approvals/list":    `{"all": true}`,
	"/v1/approvals/approve": `{"approval_id": "$PROPOSAL"}`,
	"/v1/approvals/reject":  `{"approval_id": "$PROPOSAL", "note": "It is him."}`,

	"/v1/inquiries/list":    `{"everyone": true}`,
	"/v1/inquiries/outcome": `{"inquiry_id": "$OWN", "outcome": "declined"}`,

	"/v1/watchlists/download":   `{"url": "$LIST_URL"}`,
	"/v1/watchlists/refresh":    `{}`,
	"/v1/watchlists/schedule":   `{"every_minutes": 360}`,
	"/v1/watchlists/forget-url": `{"name": "Sanctions"}`,
}

const (
	byPersonID     = `{"person_id": "$PERSON"}`
	strangersName  = `{"text": "Ondine $MARKander"}`
	strangersTaxID = `{"text": "607-25-$STRANGERS_ID"}`
	recordsID      = `{"text": "HOME/home-7"}`
	personsID      = `{"text": "$PERSON"}`
	ofBank         = `{"bank": "HOME"}`
	ofUser         = `{"user": "$MARK-officer"}`
	inquirysID     = `{"text": "$OWN"}`
	ofRecords      = `{"records": [{"source": "HOME", "record_id": "home-6"}]}`
	exportOfCase   = `{"subject": "$CASE", "detail": "Printed"}`
	revealed       = `{"what": "records", "format": "jsonl", "reveal": true}`

	ofCase           = `{"case_id": "$CASE", "version": $VERSION, `
	linkToOthers     = ofCase + `"action": "link", "other_id": "$OTHERS_CASE"}`
	unlinkFromOthers = ofCase + `"action": "unlink", "other_id": "$LINKED_CASE"}`
	staffsDocument   = `{"case_id": "$CASE", "attachment_id": "$STAFFS_ATTACHMENT"}`
	removeStaffs     = ofCase + `"attachment_id": "$STAFFS_ATTACHMENT"}`
)

// moreRequests are other ways to a bank's things.
var moreRequests = map[string][]string{
	"/v1/exports": {
		revealed, `{"what": "records", "format": "parquet", "by_month": true}`,
		`{"what": "inquiries", "format": "csv"}`, `{"what": "inquiries", "format": "jsonl"}`,
		`{"what": "inquiries", "format": "parquet"}`, `{"what": "decisions", "format": "csv"}`,
		`{"what": "decisions", "format": "jsonl"}`, `{"what": "graph", "format": "graphml"}`,
		`{"what": "cases", "format": "csv"}`, `{"what": "cases", "format": "jsonl"}`,
		`{"what": "cases", "format": "parquet"}`,
	},
	"/v1/cases/change": {
		ofCase + `"action": "assign", "to": "$MARK-investigator"}`, ofCase + `"action": "due"}`,
		ofCase + `"action": "wait", "note": "A passport."}`, ofCase + `"action": "link", "other_id": "$SECOND_CASE"}`,
		linkToOthers, unlinkFromOthers,
	},
	"/v1/cases/attachments/get":    {staffsDocument},
	"/v1/cases/attachments/remove": {removeStaffs},

	"/v1/people/roster":  {`{"format": "xlsx"}`, `{"source": "HOME"}`},
	"/v1/people/get":     {byPersonID},
	"/v1/search":         {strangersName, strangersTaxID, recordsID, personsID, `{"text": "509-555-0111"}`},
	"/v1/dossiers":       {`{"id": "$CASE"}`, `{"record": {"source": "HOME", "record_id": "home-1"}}`},
	"/v1/links":          {`{"subject": {"record": {"source": "HOME", "record_id": "home-1"}}}`},
	"/v1/reveal":         {`{"id": "$OWN"}`},
	"/v1/referrals":      {`{"record": {"source": "HOME", "record_id": "home-1"}}`},
	"/v1/cases/list":     {ofBank},
	"/v1/alerts/list":    {ofBank},
	"/v1/audit/list":     {ofUser},
	"/v1/audit/export":   {exportOfCase},
	"/v1/inquiries/list": {inquirysID},
	"/v1/disputes/list":  {ofRecords, `{"dispute_id": "$DISPUTE"}`},
	"/v1/decisions": {
		`{"inquiry_id": "$OWN", "records": [{"source": "HOME", "record_id": "home-4"}], "ruling": "unsure"}`,
	},
}

// findNothing are the requests that may name another bank's thing and still be answered, since they only look for it.
var findNothing = []string{
	strangersName, strangersTaxID, recordsID, personsID, ofBank, ofUser, inquirysID, ofRecords, exportOfCase,
}

// onlyForStaff are refused to a member even for its own things.
var onlyForStaff = []string{byPersonID, linkToOthers, unlinkFromOthers, staffsDocument, removeStaffs}

// ofTheWholeStore are the routes that are refused to every member.
var ofTheWholeStore = []string{"/v1/audit/verify", "/v1/audit/checkpoint"}

// holdBothBanks are the routes whose every answer to the consortium's staff has something of each bank.
var holdBothBanks = []string{
	"/v1/match", "/v1/inquiries/get", "/v1/exports", "/v1/people/list", "/v1/people/get", "/v1/changes", "/v1/search",
	"/v1/dossiers", "/v1/links", "/v1/cases/list", "/v1/alerts/list", "/v1/audit/list", "/v1/loads/list", "/v1/sources",
	"/v1/sources/sizes", "/v1/insights/ask", "/v1/insights/report", "/v1/approvals/list",
}

// narrow says, apart from the table that the service follows, all that the lesser roles may do.
var narrow = map[access.Role][]string{
	access.Officer: {
		"/v1/status", "/v1/match", "/v1/match/batch", "/v1/checks",
		"/v1/inquiries/get", "/v1/referrals", "/v1/audit/export", "/v1/alerts/list",
		"/v1/inquiries/list", "/v1/inquiries/outcome", "/v1/inquiries/notice",
	},
	access.Loader: {
		"/v1/status", "/v1/records", "/v1/records/put", "/v1/records/finish", "/v1/records/delete", "/v1/changes",
		"/v1/people/list", "/v1/people/roster",
		"/v1/records/try", "/v1/records/begin", "/v1/records/ids", "/v1/loads/list", "/v1/loads/undo",
		"/v1/sources", "/v1/sources/sizes", "/v1/sources/set", "/v1/alerts/list", "/v1/customers/screen",
		"/v1/disputes/list", "/v1/disputes/change",
	},
	access.Agent: {
		"/v1/status", "/v1/agency", "/v1/consumers/find", "/v1/consumers/get", "/v1/consumers/file",
		"/v1/disputes", "/v1/disputes/list", "/v1/disputes/change", "/v1/disputes/letter",
		"/v1/protections", "/v1/protections/list", "/v1/protections/letter",
	},
	access.Examiner: {
		"/v1/cases/attachments/get",
		"/v1/status", "/v1/inquiries/get", "/v1/inquiries/list", "/v1/alerts/list", "/v1/cases/list", "/v1/rings/list",
		"/v1/search", "/v1/dossiers", "/v1/links", "/v1/audit/list", "/v1/audit/export", "/v1/exports", "/v1/rules/show",
		"/v1/insights/overview", "/v1/insights/ask", "/v1/changes", "/v1/people/list", "/v1/people/roster", "/v1/people/get",
		"/v1/loads/list", "/v1/sources", "/v1/sources/sizes", "/v1/disputes/list", "/v1/approvals/list",
		"/v1/audit/verify", "/v1/audit/checkpoint",
		"/v1/insights/report",
	},
	access.Monitor: {"/v1/status"},
}

var notForInvestigators = regexp.MustCompile(
	`^/v1/(records|tokens|signon|webhooks|watchlists|verify|tidy|backup|insights/rebuild|` +
		`rules/(use|test|train|undo)|rules$|disputes/(change|letter)|consumers|protections|` +
		`agency|letters|scripts|customers/screen|loads/undo|sources/(set|move|remove))`)

func wantStatus(role access.Role, path, sample string) int {
	switch {
	case role == "":
		return http.StatusUnauthorized
	case path == "/v1/backup", role == access.Investigator && notForInvestigators.MatchString(path),
		role == access.Examiner && sample == revealed,
		narrow[role] != nil && !slices.Contains(narrow[role], path):
		return http.StatusForbidden
	case path == "/v1/rules/use", path == "/v1/rules/undo": // It waits for a second person, so none can be put back.
		return http.StatusConflict
	case path == "/v1/rules/train": // The records are too few.
		return http.StatusUnprocessableEntity
	}
	return http.StatusOK
}
