subset Natural of Int:D where * >= 0;
subset Digit of Natural where { $_ < 10 };
say Digit.^refinee;
