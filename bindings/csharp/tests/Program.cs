// Runs the public methods of the classes whose names end in Tests, or those whose names hold the argument.

#nullable enable

using System;
using System.Linq;
using System.Reflection;

namespace Presence.Tests
{
    internal static class Program
    {
        private static int Main(string[] arguments)
        {
            if (arguments.Length == 2 && arguments[0] == "--layouts")
            {
                Layouts.Print(arguments[1]);
                return 0;
            }
            if (arguments.Length == 1 && arguments[0] == "--surface")
            {
                PublicMembers.Print();
                return 0;
            }
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => arguments.All(word => test.Name.Contains(word, StringComparison.Ordinal)))
                .ToArray();
            int failed = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException thrown)
                {
                    Console.WriteLine($"FAILED {test.Name}\n{thrown.InnerException}\n");
                    failed++;
                }
            }
            Console.WriteLine($"{tests.Length - failed} of {tests.Length} tests passed, on {8 * IntPtr.Size} bits");
            return failed == 0 && tests.Length > 0 ? 0 : 1;
        }
    }
}
