package words

// Phone writes the ten digits of a North American number with hyphens, and any other as it is.
func Phone(digits string) string {
	if len(digits) != 10 {
		return digits
	}
	return digits[:3] + "-" + digits[3:6] + "-" + digits[6:]
}
