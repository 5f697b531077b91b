package pack

func (w *writer) text(slot int, text string) {
	last := &w.last[slot].text
	if text == *last {
		w.bits(lastText, textBits)
		return
	}
	*last = text
	h := hashOfText(text)
	if place, isStock := w.stock.texts.find(text, h); isStock {
		w.bits(stockText, textBits)
		w.stockPlace(place)
		return
	}
	if place, width, found := w.textFinder.findOrAdd(&w.texts, text, h); found {
		w.bits(earlierText, textBits)
		w.bits(place, width)
		return
	}
	w.bits(spelledText, textBits)
	w.spell(text)
}

// stockPlace takes fewer bits for the start of a table, and does not depend on the table's length.
func (w *writer) stockPlace(place int) {
	w.small(place >> stockBits)
	w.bits(uint64(place&(1<<stockBits-1)), stockBits)
}

func (w *writer) spell(rest string) {
	for isProse := endsSentence(rest); ; {
		length := 0
		if isProse && rest != "" && isUpper(rest[0]) {
			length = w.stockPiece(sentenceAt(rest))
		}
		if length == 0 {
			length = w.piece(rest)
		}
		separator := separatorAt(rest[length:])
		w.rank(separator)
		if separator == endOfText {
			return
		}
		rest = rest[length+len(separators[separator]):]
	}
}

// stockPiece returns the length of a piece that it has written, or zero.
func (w *writer) stockPiece(piece string) int {
	if piece == "" {
		return 0
	}
	place, isStock := w.stock.texts.find(piece, hashOfText(piece))
	if !isStock {
		return 0
	}
	w.bits(stockPiece, pieceBits)
	w.stockPlace(place)
	return len(piece)
}

// piece writes the start of a text, and returns its length.
func (w *writer) piece(text string) int {
	if length := runOf(text, isHex); length >= shortestHex {
		return w.hex(text[:length])
	}
	if length := runOf(text, isDigit); length > 0 {
		if date, isDate := dateAt(text); isDate {
			w.bits(datePiece, pieceBits)
			w.bits(date, dateBits)
			return dateLength
		}
		return w.digits(text[:min(length, mostDigits)])
	}
	if text != "" && isLetter(text[0]) {
		return w.word(text)
	}
	signs := text[:runOf(text, func(c byte) bool { return !isLetter(c) && !isDigit(c) })]
	if w.stockPiece(signs) == 0 {
		w.raw(signs)
	}
	return len(signs)
}

func (w *writer) hex(digits string) int {
	w.bits(hexPiece, pieceBits)
	w.small(len(digits) - shortestHex)
	for i := range len(digits) {
		w.bits(uint64(digits[i]&15+digits[i]>>6*9), 4)
	}
	return len(digits)
}

func (w *writer) raw(text string) {
	w.bits(rawPiece, pieceBits)
	w.small(len(text))
	for i := range len(text) {
		w.bits(uint64(text[i]), 8)
	}
}

// atom writes where one came before, or else its kind and length, and reports whether its value must follow.
func (w *writer) atom(a atom, kind uint64, length int) (isNew bool) {
	place, width, found := w.atomFinder.findOrAdd(&w.atoms, a, hashOf(uint64(a)))
	if found {
		w.bits(earlierAtom|place<<pieceBits, pieceBits+width)
	} else {
		w.bits(kind|uint64(length-1)<<pieceBits, pieceBits+lengthBits)
	}
	return !found
}

func (w *writer) digits(digits string) int {
	value, length := valueOf(digits), len(digits)
	if w.atom(digitsAtom(value, length), newDigits, length) {
		w.bits(value, digitsWidth(length))
	}
	return length
}

func (w *writer) word(text string) int {
	word, length, style := wordAt(text)
	if place, isStock := w.stock.words.find(word, hashOf(uint64(word))); isStock {
		w.bits(stockWord, pieceBits)
		w.stockPlace(place)
	} else if w.atom(word, newWord, length) {
		w.bits(uint64(word), letterBits*length)
	}
	if !w.flag(style == w.lastCase) {
		w.flag(style == (w.lastCase+1)%cases)
	}
	w.lastCase = style
	return length
}
