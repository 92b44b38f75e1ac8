my $leap = Date.new(2024, 2, 29);
say $leap.later(:1year), ' ', $leap + 1, ' ', $leap.day-of-week, ' ', $leap.week, ' ', $leap - Date.new('1999-12-31');
say ($leap .. $leap + 2).list, ' ', $leap.truncated-to('month').raku;
my $moment = DateTime.new('2016-12-31T23:30:00+01:00');
say $moment.utc, ' ', $moment.posix, ' ', $moment.later(:2hours), ' ', $moment.Instant;
say $moment.later(:1day) - $moment, ' ', ($moment.Instant + 1).^name, ' ', DateTime.new(0);
say (try Date.new(2023, 2, 29)) // $!.message;
