# This program fails: two roles bring a method of the same
# name. Remove the # in Android to settle it.
role Human {
    method speak { 'Good morning' }
}
role Robot {
    method speak { 'Beep' }
}

class Android does Human does Robot {
    # method speak { self.Human::speak ~ ', beep' }
}

say Android.speak;
