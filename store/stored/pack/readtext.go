package pack

func (r *reader) text(slot int) string {
	last := &r.last[slot].text
	switch r.bits(textBits) {
	case earlierText:
		*last = earlier(r, r.texts)
	case stockText:
		*last = pick(r, stock().texts.values, r.stockPlace())
	case spelledText:
		*last = r.spell()
		r.texts = append(r.texts, *last)
	}
	return *last
}

func (r *reader) stockPlace() int {
	high := r.small()
	return high<<stockBits | int(r.bits(stockBits))
}

func (r *reader) spell() string {
	for text := r.spelled[:0]; ; {
		text = r.piece(text)
		separator := r.rank(len(separators))
		if separator == endOfText {
			r.spelled = text
			return string(text)
		}
		text = append(text, separators[separator]...)
	}
}

// piece appends one to a text.
func (r *reader) piece(text []byte) []byte {
	switch kind := r.bits(pieceBits); kind {
	case newWord, newDigits:
		return r.atom(text, r.newAtom(kind))
	case earlierAtom:
		return r.atom(text, earlier(r, r.atoms))
	case stockWord:
		return r.atom(text, pick(r, stock().words.values, r.stockPlace()))
	case stockPiece:
		return append(text, pick(r, stock().texts.values, r.stockPlace())...)
	case datePiece:
		return appendDate(text, r.bits(dateBits))
	case hexPiece:
		for range shortestHex + r.length(4) {
			text = append(text, hexDigits[r.bits(4)])
		}
		return text
	}
	for range r.length(8) {
		text = append(text, byte(r.bits(8)))
	}
	return text
}

func (r *reader) newAtom(kind uint64) (a atom) {
	length := int(r.bits(lengthBits))
	if kind == newDigits {
		a = digitsAtom(r.bits(digitsWidth(1+length)), 1+length)
	} else {
		a = atom(r.bits(letterBits * (1 + r.below(length, mostLetters))))
	}
	r.atoms = append(r.atoms, a)
	return a
}

func (r *reader) atom(text []byte, a atom) []byte {
	if a&digitsMark != 0 {
		return appendDigits(text, uint64(a&(1<<lengthShift-1)), int((a&^digitsMark)>>lengthShift))
	}
	if !r.flag() {
		r.lastCase = (r.lastCase + 2 - letterCase(r.bits(1))) % cases
	}
	return appendWord(text, a, r.lastCase)
}
