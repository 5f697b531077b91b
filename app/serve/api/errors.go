package api

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"slices"

	"namesake/app/casework/approval"
	"namesake/app/casework/attachment"
	"namesake/app/casework/decision"
	"namesake/app/casework/dossier"
	"namesake/app/casework/queue"
	"namesake/app/check"
	"namesake/app/check/recent"
	"namesake/app/files/export"
	"namesake/app/files/sheet"
	"namesake/app/insights"
	"namesake/app/logs/chain"
	"namesake/app/logs/inquiry"
	"namesake/app/onfile"
	"namesake/app/onfile/loads"
	"namesake/app/onfile/sources"
	"namesake/app/onfile/watchlists"
	"namesake/app/people"
	"namesake/app/people/register"
	"namesake/app/rights/adverse"
	"namesake/app/rights/consumer"
	"namesake/app/rights/dispute"
	"namesake/app/rights/letter"
	"namesake/app/rights/protection"
	"namesake/app/rights/purpose"
	"namesake/app/serve/access"
	"namesake/app/serve/signon"
	"namesake/app/serve/webhooks"
	"namesake/matching/record"
	"namesake/store"
)

// The service's own failures.
var (
	ErrRequest     = errors.New("the request cannot be read")
	ErrForbidden   = errors.New("this token's role may not do that")
	ErrNoRoute     = errors.New("the service has no such route")
	ErrTooLarge    = errors.New("the request is too large")
	ErrRate        = errors.New("this token is asking too fast")
	ErrRefused     = errors.New("the store refused the request")
	ErrUnavailable = errors.New("the store cannot answer just now")
)

// Error is a failure as it is sent. On either side it wraps the error that its code stands for.
type Error struct {
	Message string `json:"error"`
	Code    string `json:"code"`
	// Approval is the ID of the proposal, where the code is needs_approval.
	Approval string `json:"approval_id,omitempty"`
}

type kind struct {
	err    error
	code   string
	status int
}

var kinds = []kind{
	{ErrRequest, "bad_request", http.StatusBadRequest},
	{access.ErrGrant, "bad_grant", http.StatusBadRequest},
	{insights.ErrQuestion, "bad_question", http.StatusBadRequest},
	{export.ErrRequest, "bad_export", http.StatusBadRequest},
	{recent.ErrQuery, "bad_query", http.StatusBadRequest},
	{sheet.ErrFormat, "bad_format", http.StatusBadRequest},
	{people.ErrBadCursor, "bad_cursor", http.StatusBadRequest},
	{sources.ErrSettings, "bad_settings", http.StatusBadRequest},
	{onfile.ErrColumns, "bad_columns", http.StatusBadRequest},
	{webhooks.ErrRegistration, "bad_webhook", http.StatusBadRequest},
	{purpose.ErrUnknown, "bad_purpose", http.StatusBadRequest},
	{letter.ErrLanguage, "bad_language", http.StatusBadRequest},
	{letter.ErrAgency, "bad_agency", http.StatusBadRequest},
	{letter.ErrRefused, "bad_template", http.StatusBadRequest},
	{letter.ErrUnknown, "no_letter", http.StatusNotFound},
	{letter.ErrNoAgency, "no_agency", http.StatusConflict},
	{letter.ErrUnfit, "template_failed", http.StatusConflict},
	{access.ErrToken, "bad_token", http.StatusUnauthorized},
	{signon.ErrSettings, "bad_signon", http.StatusBadRequest},
	{signon.ErrRefused, "signon_refused", http.StatusForbidden},
	{signon.ErrOff, "no_signon", http.StatusNotFound},
	{signon.ErrUnavailable, "signon_unavailable", http.StatusServiceUnavailable},
	{ErrForbidden, "forbidden", http.StatusForbidden},
	{access.ErrStaffOnly, "staff_only", http.StatusForbidden},
	{register.ErrUnknown, "unknown_person", http.StatusNotFound},
	{onfile.ErrAnothersSource, "another_source", http.StatusForbidden},
	{chain.ErrCheckpoint, "bad_checkpoint", http.StatusBadRequest},
	{ErrNoRoute, "no_route", http.StatusNotFound},
	{inquiry.ErrUnknown, "no_inquiry", http.StatusNotFound},
	{queue.ErrUnknown, "no_case", http.StatusNotFound},
	{attachment.ErrUnknown, "no_attachment", http.StatusNotFound},
	{decision.ErrUnknown, "no_decision", http.StatusNotFound},
	{dispute.ErrUnknown, "no_dispute", http.StatusNotFound},
	{protection.ErrUnknown, "no_protection", http.StatusNotFound},
	{access.ErrUnknown, "no_token", http.StatusNotFound},
	{dossier.ErrNotOnFile, "no_record", http.StatusNotFound},
	{loads.ErrUnknown, "no_load", http.StatusNotFound},
	{sources.ErrUnknown, "no_source", http.StatusNotFound},
	{webhooks.ErrUnknown, "no_webhook", http.StatusNotFound},
	{webhooks.ErrWaiting, "notices_waiting", http.StatusConflict},
	{onfile.ErrDoubledSource, "doubled_source", http.StatusConflict},
	{onfile.ErrStrangers, "other_people", http.StatusConflict},
	{onfile.ErrManyRemovals, "many_removals", http.StatusConflict},
	{onfile.ErrChangedSince, "changed_since", http.StatusConflict},
	{onfile.ErrCannotUndo, "cannot_undo", http.StatusConflict},
	{onfile.ErrLoadEnded, "load_ended", http.StatusConflict},
	{watchlists.ErrShrunk, "shrunk", http.StatusConflict},
	{approval.ErrWaiting, "needs_approval", http.StatusConflict},
	{approval.ErrOutdated, "proposal_outdated", http.StatusConflict},
	{approval.ErrUnknown, "no_proposal", http.StatusNotFound},
	{approval.ErrRefused, "approval_refused", http.StatusUnprocessableEntity},
	{check.ErrNoEarlierRules, "no_earlier_rules", http.StatusConflict},
	{store.ErrConflict, "conflict", http.StatusConflict},
	{store.ErrReplica, "replica", http.StatusConflict},
	{check.ErrKeyReused, "key_reused", http.StatusConflict},
	{store.ErrBehind, "behind", http.StatusGone},
	{ErrTooLarge, "too_large", http.StatusRequestEntityTooLarge},
	{store.ErrTooLarge, "too_large_to_store", http.StatusRequestEntityTooLarge},
	{decision.ErrNeedsReason, "needs_reason", http.StatusUnprocessableEntity},
	{check.ErrCorrection, "correction_refused", http.StatusUnprocessableEntity},
	{recent.ErrOutcome, "outcome_refused", http.StatusUnprocessableEntity},
	{consumer.ErrCompany, "company", http.StatusUnprocessableEntity},
	{dispute.ErrRefused, "dispute_refused", http.StatusUnprocessableEntity},
	{adverse.ErrNoNotice, "no_notice", http.StatusUnprocessableEntity},
	{ErrRefused, "refused", http.StatusUnprocessableEntity},
	{ErrRate, "too_fast", http.StatusTooManyRequests},
	{store.ErrUnreachable, "cluster_unreachable", http.StatusServiceUnavailable},
	{store.ErrRotating, "secret_rotating", http.StatusServiceUnavailable},
	{store.ErrRotated, "secret_rotated", http.StatusServiceUnavailable},
	{store.ErrDamaged, "damaged", http.StatusServiceUnavailable},
	{check.ErrUnfilled, "unfilled", http.StatusServiceUnavailable},
	{ErrUnavailable, "unavailable", http.StatusServiceUnavailable},
}

func kindOf(err error) (kind, bool) {
	for _, k := range kinds {
		if errors.Is(err, k.err) {
			return k, true
		}
	}
	return kind{}, false
}

// Refuse returns one of the service's own failures, in words that any role may read.
func Refuse(as error, format string, args ...any) error {
	k, _ := kindOf(as)
	return &Error{Message: fmt.Sprintf(format, args...), Code: k.code}
}

// Error implements error.
func (e *Error) Error() string { return e.Message }

func (e *Error) Unwrap() error {
	if e.Approval != "" {
		return &approval.Waiting{ID: e.Approval}
	}
	for _, k := range kinds {
		if k.code == e.Code {
			return k.err
		}
	}
	return nil
}

// aboutOwnBank are the failures whose words are all about the caller's own token, request or records.
var aboutOwnBank = []error{
	approval.ErrRefused,
	export.ErrRequest,
	signon.ErrRefused,
	access.ErrToken, sources.ErrSettings, onfile.ErrStrangers, onfile.ErrChangedSince,
	recent.ErrOutcome, recent.ErrQuery, check.ErrCorrection, adverse.ErrNoNotice, dispute.ErrRefused,
}

// Failure returns what a grant's holder is told of an error on a route, which may be nil, and its HTTP status.
// A desk's own words could name anything in the store, so those who may not see everything get only the words of
// the error's kind.
func Failure(grant *access.Grant, route *Route, err error) (*Error, int) {
	k, known := kindOf(err)
	switch {
	case known:
	case route == nil || !route.judges() || isFault(err):
		k, _ = kindOf(ErrUnavailable)
	default:
		k, _ = kindOf(ErrRefused)
	}
	if waiting, waits := errors.AsType[*approval.Waiting](err); waits {
		return &Error{Message: waiting.Error(), Code: k.code, Approval: waiting.ID}, k.status
	}
	if own, isOwn := errors.AsType[*Error](err); isOwn {
		return &Error{Message: record.Masked(own.Message), Code: own.Code}, k.status
	}
	if grant.SeesAll() || slices.Contains(aboutOwnBank, k.err) {
		return &Error{Message: record.Masked(err.Error()), Code: k.code}, k.status
	}
	if explained, isExplained := errors.AsType[*access.Explained](err); isExplained {
		return &Error{Message: record.Masked(explained.Words), Code: k.code}, k.status
	}
	return &Error{Message: k.err.Error(), Code: k.code}, k.status
}

// judges reports whether the desk may find fault with a request. Where it can't, any error is the store's.
func (r *Route) judges() bool {
	switch r.Path {
	case "/v1/match", "/v1/match/batch", "/v1/checks", "/v1/changes":
		return false
	case "/v1/records", "/v1/records/put", "/v1/records/try", "/v1/records/delete":
		return false
	}
	return r.Method != http.MethodGet
}

// isFault tells a failure of the machinery from a refusal. A system call's error and a time-out are each a net.Error.
func isFault(err error) bool {
	return errors.Is(err, store.ErrClosed) || errors.Is(err, store.ErrNewerFormat) || errors.Is(err, context.Canceled) ||
		errors.As(err, new(net.Error)) || errors.As(err, new(*fs.PathError))
}
