say (try 42.contains(Str)) // 'died';
say "foo".substr-eq("o", -4).so;
