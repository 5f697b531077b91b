package normalise

import "slices"

// A status, a closure reason and an alert are each a few set values, but come as remarks: "Closed - fraud (kiting)".

func (r *reader) readReason(written string, into *Account) {
	if into.Reason = ClosureReason(r.terms[written].as(closureReason)); into.Reason != "" || written == "" {
		return
	}
	var buffer wordBuffer
	if words := r.scan(written, &buffer); !r.readCause(words, into) && !r.saysNo(words) {
		r.note("closure_reason", errNotAReason)
	}
}

// readCause reads why an account was closed, or that its holder died, and reports whether the words say either.
func (r *reader) readCause(words []word, into *Account) bool {
	reasons, died := r.meanings(words, closureReason), slices.Contains(r.meanings(words, alert), string(Deceased))
	if into.Deceased = into.Deceased || died; slices.Contains(reasons, string(Fraud)) {
		into.Reason = Fraud
	} else if into.Reason == "" && len(reasons) > 0 {
		into.Reason = ClosureReason(reasons[0])
	}
	return died || len(reasons) > 0
}

func (r *reader) readAlerts(written string, into *Account) {
	if written == "" {
		return
	}
	var buffer wordBuffer
	words := r.scan(written, &buffer)
	alerts := r.meanings(words, alert)
	into.Deceased = into.Deceased || slices.Contains(alerts, string(Deceased))
	into.FraudAlert, into.Frozen = slices.Contains(alerts, string(FraudAlert)), slices.Contains(alerts, string(Freeze))
	if len(alerts) == 0 && !r.saysNo(words) {
		r.note("alert", errNotAnAlert)
	}
}

// readStatus returns open, closed or something else, and reads whatever more the status says.
func (r *reader) readStatus(written string, into *Account) string {
	if usual := r.terms[written].as(accountStatus); usual != "" || written == "" {
		return usual
	}
	var buffer wordBuffer
	words := r.scan(written, &buffer)
	status, n := r.opening(words, accountStatus)
	remark := words[n:]
	for len(remark) > 0 && slices.Contains([]string{"for", "due", "to"}, remark[0].text) {
		remark = remark[1:]
	}
	// A frozen account is not a security freeze, and an alert belongs in its own column.
	if !r.readCause(remark, into) && (n == 0 && !r.saysNothing(words) || indexOf(remark, alert|closureReason) >= 0) {
		r.note("status", errNotAStatus)
	}
	return status.as(accountStatus)
}

// saysChargedOff is true of "Closed - charged off", but not of "Charged off - paid".
func (r *reader) saysChargedOff(written string) bool {
	var buffer wordBuffer
	words := r.scan(written, &buffer)
	return len(r.meanings(words, chargeOff)) > 0 && indexOf(words, repaid) < 0
}

// meanings returns the set values that are each a whole clause of a remark.
func (r *reader) meanings(words []word, section role) (found []string) {
	startsClause := func(i int) bool {
		return i == 0 || i == len(words) || words[i].has(afterComma|afterHyphen|afterSlash|afterAmpersand) || words[i].has(aside) != words[i-1].has(aside)
	}
	denied := indexOf(words, denial) >= 0
	for i := range words {
		t, n := r.opening(words[i:], section)
		meaning := t.as(section)
		if n > 0 && startsClause(i) && startsClause(i+n) && (!denied || section != alert && meaning != string(Fraud)) {
			found = append(found, meaning)
		}
	}
	return found
}

// saysNo is true of a remark such as "N" or "no alert", which is there only to fill its cell.
func (r *reader) saysNo(words []word) bool {
	return r.saysNothing(words) || words[0].text == "no" && clauseLength(words) == len(words) ||
		len(words) == 1 && slices.Contains([]string{"n", "false", "0"}, words[0].text)
}
