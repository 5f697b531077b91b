package normalise

// titleJoiners tie one line of an account's title to the next.
const titleJoiners = conjunction | relation | capacity | agent | tradingAs | alsoKnownAs

// ContinuesTitle reports whether a line can only follow another in an account's title, as "OR MARY HALE" does.
func ContinuesTitle(line string) bool {
	r := newReader(0)
	var buffer wordBuffer
	words := r.scan(line, &buffer)
	_, n := r.opening(words, titleJoiners)
	isCareOf := len(words) > 2 && words[0].text == "c" && words[1].text == "o" && words[1].has(afterSlash)
	return n > 0 || isCareOf || len(words) > 0 && words[0].has(afterAmpersand)
}

// JoinTitle adds a line to an account's title. A whole name on a line of its own is another holder's.
func JoinTitle(title, line string) string {
	r := newReader(0)
	var buffer wordBuffer
	_, n := r.closing(r.scan(title, &buffer), conjunction|relation|tradingAs|alsoKnownAs)
	isUnfinished := n > 0 || title != "" && title[len(title)-1] == '&'
	if isUnfinished || ContinuesTitle(line) || len(r.scan(line, &buffer)) < 2 {
		return title + " " + line
	}
	return title + "; " + line
}
