package normalise

import "slices"

// A status, a closure reason and an alert are each a few set values, but come as remarks: "Closed - fraud (kiting)".

// scanRemark is scan with each abbreviation written in full, and "paid in full" as "paid".
func (r *reader) scanRemark(written string, buffer *wordBuffer) []word {
	words := r.scan(written, buffer)
	for i := range words {
		if whole := words[i].as(abbreviation); whole != "" {
			words[i].text, words[i].term = whole, r.terms[whole]
		}
	}
	paid := indexOf(words, repaid)
	switch after := words[paid+1:]; {
	case paid >= 0 && startsWith(after, "in", "full"):
		return slices.Delete(words, paid+1, paid+3)
	case paid >= 0 && startsWith(after, "off"):
		return slices.Delete(words, paid+1, paid+2)
	}
	return words
}

func startsWith(words []word, texts ...string) bool {
	isWritten := func(w word, text string) bool { return w.text == text }
	return len(words) >= len(texts) && slices.EqualFunc(words[:len(texts)], texts, isWritten)
}

// MentionsRisk reports whether a free remark speaks of fraud, a death, a freeze or a charge-off.
func MentionsRisk(remark string) bool {
	r := reader{terms: loadHistoryLexicon()}
	var buffer wordBuffer
	words := r.scanRemark(remark, &buffer)
	for i := range words {
		t, n := r.opening(words[i:], alert|closureReason|chargeOff)
		// CO alone is more often a company, a state or "care of".
		isChargeOff := t.is(chargeOff) && len(r.join(words[i:i+n])) > len("co")
		if t.is(alert) || isChargeOff || t.as(closureReason) == string(Fraud) {
			return true
		}
	}
	return false
}

func (r *reader) readReason(written string, into *history) {
	into.Reason = ClosureReason(r.terms[written].as(closureReason))
	if into.Reason != "" || written == "" {
		return
	}
	var buffer wordBuffer
	if words := r.scanRemark(written, &buffer); !r.readCause(words, into) && !r.saysNo(words) {
		r.note("closure_reason", errNotAReason)
	}
}

// readCause reads why an account was closed, that it was paid or that its holder died, and reports whether it did.
func (r *reader) readCause(words []word, into *history) bool {
	reasons := r.meanings(words, closureReason)
	for _, meaning := range reasons {
		if reason := ClosureReason(meaning); reason == Fraud || into.Reason == "" || into.Reason == CustomerRequest {
			into.Reason = reason
		}
	}
	died := slices.Contains(r.meanings(words, alert), string(Deceased))
	into.Deceased = into.Deceased || died
	isHarmless := len(r.meanings(words, harmlessReason)) > 0 && indexOf(words, alert|closureReason) < 0
	into.saysPaid = into.saysPaid || r.saysPaid(words)
	isOnlyPaid := len(words) == 1 && words[0].is(repaid)
	return died || len(reasons) > 0 || isHarmless || isOnlyPaid
}

// saysPaid is true of "Charged off - paid" and "zero balance", but not of "not paid" or "partly paid".
func (r *reader) saysPaid(words []word) bool {
	if indexOf(words, denial) >= 0 {
		return false
	}
	for i := range words {
		if startsWith(words[i:], "zero", "balance") {
			return len(r.meanings(words, harmlessReason)) > 0
		}
	}
	return indexOf(words, repaid) >= 0 && len(r.meanings(words, repaid)) > 0
}

func (r *reader) readAlerts(written string, into *Account) {
	if written == "" {
		return
	}
	var buffer wordBuffer
	words := r.scanRemark(written, &buffer)
	alerts := r.meanings(words, alert)
	into.Deceased = into.Deceased || slices.Contains(alerts, string(Deceased))
	into.FraudAlert, into.Frozen = slices.Contains(alerts, string(FraudAlert)), slices.Contains(alerts, string(Freeze))
	if len(alerts) == 0 && !r.saysNo(words) {
		r.note("alert", errNotAnAlert)
	}
}

// readStatus returns open, closed or something else, and reads whatever more the status says.
func (r *reader) readStatus(written string, into *history) string {
	if usual := r.terms[written].as(accountStatus); usual != "" || written == "" {
		return usual
	}
	var buffer wordBuffer
	words := r.scanRemark(written, &buffer)
	// A code may come before its meaning: "02 - Account closed".
	for len(words) > 1 && (words[0].is(filler) || words[0].isNumber()) {
		words = words[1:]
	}
	status, n := r.opening(words, accountStatus)
	remark := words[n:]
	if r.readCause(remark, into) {
		return status.as(accountStatus)
	}
	// A frozen account is not a security freeze, and an alert belongs in its own column.
	hintsAtRisk := indexOf(remark, alert|closureReason) >= 0
	hasSecond := len(remark) > 0 && remark[0].has(afterSemicolon)
	secondIsUnknown := hasSecond && len(r.meanings(remark, accountStatus|repaid)) == 0
	if n == 0 && !r.saysNothing(words) || hintsAtRisk || secondIsUnknown {
		r.note("status", errNotAStatus)
	}
	return status.as(accountStatus)
}

// saysChargedOff is true of "Closed - charged off", but not of "Charged off - paid".
func (r *reader) saysChargedOff(written string) bool {
	var buffer wordBuffer
	words := r.scanRemark(written, &buffer)
	return len(r.meanings(words, chargeOff)) > 0 && indexOf(words, repaid) < 0
}

// meanings returns the set values in those clauses of a remark whose every word is known: "fraud victim" has none.
func (r *reader) meanings(words []word, section role) (found []string) {
	const known = accountStatus | closureReason | alert | chargeOff | repaid | harmlessReason | filler
	denied := indexOf(words, denial) >= 0
	settled, understood := 0, true
	for i := 0; i < len(words); {
		t, n := r.opening(words[i:], known)
		meaning := t.as(section)
		if t.is(section) && (!denied || section != alert && meaning != string(Fraud)) {
			found = append(found, meaning)
		}
		understood = understood && (n > 0 || words[i].isNumber())
		i += max(n, 1)
		if !startsClause(words, i) {
			continue
		}
		if !understood {
			found = found[:settled]
		}
		settled, understood = len(found), true
	}
	return found
}

func startsClause(words []word, i int) bool {
	return i == len(words) || words[i].has(afterComma|afterHyphen|afterSlash|afterAmpersand) ||
		words[i].has(aside) != words[i-1].has(aside)
}

// saysNo is true of a remark such as "N" or "no alert", which is there only to fill its cell.
func (r *reader) saysNo(words []word) bool {
	return r.saysNothing(words) || words[0].text == "no" && clauseLength(words) == len(words) ||
		len(words) == 1 && slices.Contains([]string{"n", "false", "0"}, words[0].text)
}
